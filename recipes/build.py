"""The whole build, from checkouts of the public sources to the folder that ships."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import safetensors.numpy

from ciyi.methods.contextual import shipped_weights
from ciyi.storage.builtin import write_built_in
from recipes.fitting.cut import tune_cut
from recipes.fitting.data import Inputs
from recipes.fitting.finder import fit_finder
from recipes.fitting.heads import HEADS, calibrate, fit_heads
from recipes.fitting.parts import method_of, save_parts
from recipes.fitting.readings import fit_readings
from recipes.fitting.space import fit_space
from recipes.fitting.splits import fit_splits
from recipes.fitting.text import pack_text
from recipes.fitting.uses import encode_uses
from recipes.sources.sentences import extract_sentences
from recipes.steps import Work, content_digest


def build(
    work: Work, checkouts: Path, lexicon: Path, labels: Path, encoders: Sequence[str]
) -> Path:
    inputs = Inputs(work.run(extract_sentences, checkouts), lexicon, labels)
    text = work.run(pack_text, inputs)
    fitted = []
    for name in encoders:
        encoder = work.run(shipped_encoder, name)
        encoded = work.run(encode_uses, inputs, encoder)
        space = work.run(fit_space, inputs, encoded)
        scales = work.run(calibrate, inputs, encoder, encoded, space)
        heads = work.run(fit_heads, inputs, encoded, encoder, space, scales)
        finder = work.run(fit_finder, inputs, text, encoder)
        cut = work.run(tune_cut, inputs, text, encoder, finder)
        splits = work.run(fit_splits, inputs, text, encoder, finder)
        readings = work.run(fit_readings, inputs, encoder, encoded)
        fitted.append((heads, encoder, space, scales, finder, cut, splits, readings))
    return work.run(assemble, inputs, text, *fitted)


def shipped_encoder(output: Path, name: str) -> None:
    """Nothing for `base`, which is downloaded."""
    save_parts(output, {n: a for n, a in shipped_weights(name).items() if n.startswith("encoder/")})


def assemble(output: Path, inputs: Inputs, text: Path, *fitted: tuple[Path, ...]) -> None:
    shutil.copytree(text, output, dirs_exist_ok=True)
    made_from = {"lexicon": content_digest(inputs.lexicon), "labels": content_digest(inputs.labels)}
    for heads, *parts in fitted:
        write_built_in(
            output, method_of(*parts), safetensors.numpy.load_file(heads / HEADS), made_from
        )
