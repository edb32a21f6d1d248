"""The whole build, from checkouts of the public sources to the folder that ships."""

import hashlib
import math
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import safetensors.numpy

from ciyi.methods.contextual import shipped_weights
from ciyi.records import Weights
from ciyi.storage.builtin import write_built_in
from recipes.distil.snapshot import take_snapshot
from recipes.distil.stages import distilled_encoder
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
from recipes.small import sample_inputs, sampled
from recipes.sources.repositories import REPOSITORIES
from recipes.sources.sentences import extract_sentences
from recipes.steps import Work, learned_from


def build(
    work: Work,
    checkouts: Path,
    lexicon: Path,
    labels: Path,
    encoders: Sequence[str],
    distilling_tokens: int | None = None,
    is_small: bool = False,
    teachers_characters: float = math.inf,
) -> Path:
    """Without `distilling_tokens`, the fast encoder is the one that ships."""
    inputs = Inputs(work.run(extract_sentences, checkouts), lexicon, labels)
    if is_small:
        inputs = sampled(work.run(sample_inputs, inputs))
    text = work.run(pack_text, inputs)
    fitted = []
    teacher: tuple[Path, ...] = ()
    if not is_small:
        teacher = (base := _shipped(work, "base")), work.run(fit_finder, inputs, text, base)
    for name in encoders:
        if name == "fast" and distilling_tokens:
            snapshot = _snapshot(work, inputs, teachers_characters)
            encoder = distilled_encoder(work, snapshot, _shipped(work, "base"), distilling_tokens)
        else:
            encoder = _shipped(work, name)
        encoded, space = _encoded_and_space(work, inputs, encoder)
        scales = work.run(calibrate, inputs, encoder, encoded, space)
        heads = work.run(fit_heads, inputs, encoded, encoder, space, scales)
        finder = work.run(fit_finder, inputs, text, encoder, *teacher * (name == "fast"))
        cut = work.run(tune_cut, inputs, text, encoder, finder)
        splits = work.run(fit_splits, inputs, text, encoder, finder)
        readings = work.run(fit_readings, inputs, encoder, encoded)
        fitted.append((heads, encoder, space, scales, finder, cut, splits, readings))
    return work.run(assemble, inputs, text, *fitted)


def missing_sources(checkouts: Path) -> list[str]:
    return [one.folder for one in REPOSITORIES if not (checkouts / one.folder).is_dir()]


def install(built: Path, place: Path) -> None:
    """Replace the folder `place`, which is touched only once the copy is whole."""
    with TemporaryDirectory(dir=place.parent) as scratch:
        shutil.copytree(built, copy := Path(scratch, "new"))
        if place.exists():
            place.rename(Path(scratch, "old"))
        copy.rename(place)


def _encoded_and_space(work: Work, inputs: Inputs, encoder: Path) -> tuple[Path, Path]:
    encoded = work.run(encode_uses, inputs, encoder)
    return encoded, work.run(fit_space, inputs, encoded)


def _snapshot(work: Work, inputs: Inputs, characters: float) -> Path:
    def its_inputs() -> tuple[Inputs, Path, Path, float]:
        base = _shipped(work, "base")
        return inputs, base, _encoded_and_space(work, inputs, base)[1], characters

    return work.pinned("snapshot", take_snapshot, its_inputs)


def _shipped(work: Work, name: str) -> Path:
    """Keyed by the encoder alone: installing changes the weights that are stored beside it."""
    digests = {n: hashlib.sha256(array).hexdigest() for n, array in _encoder_of(name).items()}
    return work.run(shipped_encoder, name, sorted(digests.items()))


def shipped_encoder(output: Path, name: str, _digests: object) -> None:
    save_parts(output, _encoder_of(name))


def _encoder_of(name: str) -> Weights:
    """Nothing for `base`, which is downloaded."""
    if name == "base":
        return {}
    return {n: array for n, array in shipped_weights(name).items() if n.startswith("encoder/")}


def assemble(output: Path, inputs: Inputs, text: Path, *fitted: tuple[Path, ...]) -> None:
    shutil.copytree(text, output, dirs_exist_ok=True)
    made_from = learned_from(inputs.lexicon, inputs.labels)
    for heads, *parts in fitted:
        write_built_in(
            output, method_of(*parts), safetensors.numpy.load_file(heads / HEADS), made_from
        )
