"""`ciyi.concordance`"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal, get_args

from ciyi.corpus.concordance import tables, wording
from ciyi.corpus.concordance.counts import Concordance
from ciyi.corpus.concordance.page import page
from ciyi.corpus.concordance.search import Search, searched_key
from ciyi.corpus.concordance.uses import Use
from ciyi.corpus.reading import InputFormat, Reader
from ciyi.corpus.runs import Paths, corpus_of
from ciyi.errors import CiyiError
from ciyi.formats.sources import PathLike
from ciyi.formats.workbook import sheets_bytes
from ciyi.formats.writers import rows_bytes
from ciyi.model import Model
from ciyi.output import Destination
from ciyi.progress import Progress, notify, silent
from ciyi.records import NOT_THE_WORD
from ciyi.text.folding import fold

ConcordanceFormat = Literal["table", "tsv", "csv", "xlsx", "html"]
Order = Literal["corpus", "left", "right", "odd"]

_ORDERS: dict[str, Callable[[Use], Any]] = {
    "corpus": lambda use: 0,
    "left": lambda use: fold(use.left).rstrip()[::-1],
    "right": lambda use: fold(use.right).lstrip(),
    "odd": lambda use: -use.distance,
}


def concordance(
    model: Model,
    word: str,
    inputs: Paths = None,
    output: PathLike | None = None,
    *,
    text: str | None = None,
    by: str | None = None,
    inside: bool = False,
    sort: Order = "corpus",
    sample: int | None = None,
    seed: int = 0,
    lines: int = 10,
    input_format: InputFormat | None = None,
    field: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    force: bool = False,
    also_read: Iterable[Path | None] = (),
    progress: Progress = silent,
) -> Concordance:
    """Every occurrence of any word in files, or in `text`, with its uses counted by sense.

    With an `output` it also writes them, as `ciyi concordance` does; `-` prints.
    """
    key = searched_key(word)
    if sort not in _ORDERS:
        raise CiyiError(f"There is no order “{sort}”. Sort by {', '.join(_ORDERS)}.")
    corpus = corpus_of(inputs, text, Reader(input_format, field, encoding))
    formats = ["tsv"] * bool(sample) + list(get_args(ConcordanceFormat))
    read = [*corpus.files, *also_read]
    destination = None if output is None else Destination(output, format, formats, read, force)
    if sample and (not destination or destination.format in {"table", "html"}):
        raise CiyiError("A sample is a table to label. Write it as xlsx, csv or tsv.")

    hits = Search(model, key, by, inside).run(corpus.chunks(progress))
    senses = [sense for sense in model.senses(key) if sense.sense != NOT_THE_WORD]
    uses, others = (sorted(own, key=_ORDERS[sort]) for own in (hits.uses, hits.others))
    name = senses[0].word if senses else word.strip()
    found = Concordance(name, senses, uses, others, hits.characters, hits.frequencies)
    if destination and sample:
        _write_sample(found, destination, sample, seed)
    elif destination:
        _write(found, destination, lines)
    return found


def _write(found: Concordance, destination: Destination, lines: int) -> None:
    if destination.format == "table":
        destination.write(wording.described(found, lines))
    elif destination.format == "html":
        destination.write([page(found)])
    else:
        if destination.format == "xlsx":
            destination.write([sheets_bytes(tables.sheets(found))])
        else:
            destination.write([rows_bytes(tables.use_rows(found), destination.format)])
        notify(wording.summary(found))


def _write_sample(found: Concordance, destination: Destination, size: int, seed: int) -> None:
    rows = tables.sample_rows(found, size, seed)
    destination.write([rows_bytes(rows, destination.format)])
    names = ", ".join(sense.sense for sense in found.senses)
    choice = f"one of: {names}" if names else "names of your own."
    notify(f"Fill in the sense of each row ({len(rows) - 1:,}) with {choice}")
