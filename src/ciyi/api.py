"""The functions that the package exports: files and rows in, models and scores out."""

from pathlib import Path
from typing import Any

from ciyi.errors import CiyiError
from ciyi.evaluation import Evaluation, evaluate_model
from ciyi.formats.sources import PathLike, Source, existing_file, read_dataset
from ciyi.lexicon.builtin import built_in_text
from ciyi.lexicon.dictionary import Dictionary
from ciyi.model import Model
from ciyi.progress import Progress, silent
from ciyi.storage import read_model
from ciyi.storage.builtin import read_built_in
from ciyi.training import TrainedModel, adapt_model, train_model


def load(
    folder: PathLike | None = None,
    *,
    lexicon: Source | None = None,
    encoder: str | None = None,
    dictionary: PathLike | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> Model:
    """The built-in model, or the one saved in `folder`.

    A `lexicon` (senses, labelled sentences or readings) refits the words that it names.
    `encoder="fast"` picks the built-in model's fast build, which needs no download.
    A `dictionary` file, in CC-CEDICT's format, takes CC-CEDICT's place.
    """
    meanings = None if dictionary is None else Dictionary(existing_file(dictionary).absolute())
    if meanings is not None:
        _ = meanings.index  # a bad file is reported now, and not in the middle of a run
    if folder is None:
        model = Model(*read_built_in(built_in_text(), encoder or "base"), meanings)
    else:
        model = Model(*read_model(Path(folder)), meanings)
        if encoder and encoder != model.method.settings().get("encoder"):
            raise CiyiError(
                f"{folder} was not trained on the {encoder} encoder, and runs only on its own. "
                "Drop --encoder, or train again with it."
            )
    if lexicon is None:
        return model
    return adapt_model(model, read_dataset([lexicon], encoding=encoding), progress)


def train(
    *sources: Source,
    method: str = "contextual",
    key: PathLike | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
    **options: Any,
) -> TrainedModel:
    """A model from any mix of lexicons and labelled sentences, as paths or rows in memory.

    `options` go to the method, such as `encoder="fast"`. The result's `report` has its
    cross-validated accuracy.
    """
    return train_model(read_dataset(sources, key, encoding), method, options, progress)


def evaluate(
    model: Model,
    source: Source,
    *,
    as_tagged: bool = False,
    key: PathLike | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Score `model` on labelled sentences, or on Senseval XML with its `key`.

    `as_tagged` scores `tag` on the raw text, so that a span that it drops is a miss.
    """
    if not isinstance(model, Model):
        raise CiyiError("evaluate takes a model first. Pass what ciyi.load or ciyi.train returns.")
    instances = read_dataset([source], key, encoding).instances
    return evaluate_model(model, instances, progress, as_tagged)
