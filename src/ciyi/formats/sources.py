"""Read whatever a caller hands over: a path of any supported kind, rows, or a DataFrame."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ciyi.errors import CiyiError, raise_together
from ciyi.formats import senseval
from ciyi.formats.answer_keys import with_key
from ciyi.formats.columns import text_columns
from ciyi.formats.rows import dataset_of
from ciyi.formats.tables import Row, Table, read_tables, table_of_records
from ciyi.formats.values import is_missing
from ciyi.records import Dataset, Instance

PathLike = str | os.PathLike[str]
Source = PathLike | Iterable[Mapping[str, Any] | PathLike]


def read_dataset(
    sources: Iterable[Source], key: PathLike | None = None, encoding: str | None = None
) -> Dataset:
    """All the senses, readings and instances of `sources`. A `key` labels the instances."""
    dataset = Dataset()
    problems = []
    for source in _flattened(sources):
        try:
            for _, part in _parts(source, encoding):
                dataset.senses += part.senses
                dataset.instances += part.instances
                dataset.readings |= part.readings
        except CiyiError as error:
            problems.append(str(error))
    raise_together(problems)
    if key is not None:
        dataset.instances = with_key(dataset.instances, existing_file(key), encoding)
    return dataset


def read_instances(source: Source, encoding: str | None = None) -> tuple[Table, list[Instance]]:
    """The source's one table of sentences, and an instance for each of its rows."""
    parts = [(t, part) for t, part in _parts(source, encoding) if _may_be_sentences(part)]
    if len(parts) > 1:
        names = "; ".join(table.name for table, _ in parts)
        raise CiyiError(f"Several sheets hold sentences ({names}). Keep one, or hide the others.")
    if not parts or len(parts[0][1].instances) < len(parts[0][0].rows):
        name = source if isinstance(source, str | os.PathLike) else "The table"
        raise CiyiError(
            f"{name} has rows that are empty or of a lexicon, not sentences. Give each row a text."
        )
    return parts[0][0], parts[0][1].instances


def texts_of(texts: Iterable[object]) -> Iterator[str]:
    """Each text of a list, a Series or a DataFrame's text column. A missing one is empty."""
    if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
        raise CiyiError(
            f"Expected several texts, not a {type(texts).__name__}. Pass a list; for one, use tag."
        )
    if hasattr(texts, "columns"):
        texts = _text_column(texts)
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str) and not is_missing(text):
            raise CiyiError(f"Text {number} is of type {type(text).__name__}. Pass a str.")
        yield text if isinstance(text, str) else ""


def existing_file(name: PathLike) -> Path:
    path = Path(name)
    if path.is_dir():
        raise CiyiError(f"{path} is a folder. Name the files in it.")
    if not path.exists():
        raise CiyiError(f"{path} does not exist. Check the path.")
    return path


def _text_column(frame: Any) -> Any:
    names = [*map(str, frame.columns)]
    if len(found := text_columns(names)) != 1:
        raise CiyiError(
            f"The DataFrame needs one column named text, and has {', '.join(names)[:200]}. "
            'Pass the column itself, as frame["name"].'
        )
    return frame[found[0]]


def _may_be_sentences(part: Dataset) -> bool:
    return bool(part.instances) or not (part.senses or part.readings)


def _flattened(sources: Iterable[Source]) -> Iterable[Source]:
    """Lets one list of paths stand for several sources."""
    for source in sources:
        if isinstance(source, list | tuple) and all(
            isinstance(item, str | os.PathLike) for item in source
        ):
            yield from source
        else:
            yield source


def _parts(source: Source, encoding: str | None) -> list[tuple[Table, Dataset]]:
    if not isinstance(source, str | os.PathLike):
        tables = [table_of_records("the rows", enumerate(_records(source), 1))]
    elif (path := existing_file(source)).suffix.lower() == ".xml":
        instances = senseval.read_instances(path, encoding)
        return [(_table_of_instances(str(path), instances), Dataset(instances=instances))]
    else:
        tables = read_tables(path, encoding)
    return [(table, dataset_of(table)) for table in tables]


def _records(source: Any) -> Iterable[Any]:
    if isinstance(source, Mapping) or not isinstance(source, Iterable):
        raise CiyiError(
            f"Can't read a {type(source).__name__}. Pass a path, a DataFrame, or a list with a "
            "dict for each row."
        )
    if not hasattr(source, "columns"):
        return source
    frame: Any = source
    return list(frame.to_dicts() if hasattr(frame, "to_dicts") else frame.to_dict("records"))


def _table_of_instances(name: str, instances: list[Instance]) -> Table:
    rows = [
        Row(number, dict(enumerate((i.id, i.word, i.text, i.start, i.end, " ".join(i.senses)))))
        for number, i in enumerate(instances, 1)
    ]
    return Table(name, ["id", "word", "text", "start", "end", "sense"], rows)
