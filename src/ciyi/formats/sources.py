"""Read whatever a caller hands over: a path of any supported kind, or rows in memory."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ciyi.errors import CiyiError, raise_together
from ciyi.formats import senseval
from ciyi.formats.rows import dataset_of
from ciyi.formats.tables import Row, Table, read_tables, table_of_records
from ciyi.records import Dataset, Instance

PathLike = str | os.PathLike[str]
Source = PathLike | Iterable[Mapping[str, Any] | PathLike]


def read_dataset(
    sources: Iterable[Source], key: PathLike | None = None, encoding: str | None = None
) -> Dataset:
    """All the senses and instances of `sources`. A `key` labels the instances."""
    dataset = Dataset()
    problems = []
    for source in _flattened(sources):
        try:
            for _, part in _parts(source, encoding):
                dataset.senses += part.senses
                dataset.instances += part.instances
        except CiyiError as error:
            problems.append(str(error))
    raise_together(problems)
    if key is not None:
        dataset.instances = senseval.with_key(dataset.instances, existing_file(key), encoding)
    return dataset


def read_instances(source: Source, encoding: str | None = None) -> tuple[Table, list[Instance]]:
    """The source's one table of sentences, and an instance for each of its rows."""
    parts = [(t, part) for t, part in _parts(source, encoding) if part.instances or not part.senses]
    if len(parts) > 1:
        names = "; ".join(table.name for table, _ in parts)
        raise CiyiError(f"Several sheets hold sentences ({names}). Keep one, or hide the others.")
    if not parts or len(parts[0][1].instances) < len(parts[0][0].rows):
        name = source if isinstance(source, str | os.PathLike) else "The table"
        raise CiyiError(f"{name} has rows of a lexicon, not sentences. Give each row a text.")
    return parts[0][0], parts[0][1].instances


def existing_file(name: PathLike) -> Path:
    path = Path(name)
    if path.is_dir():
        raise CiyiError(f"{path} is a folder. Name the files in it.")
    if not path.exists():
        raise CiyiError(f"{path} does not exist. Check the path.")
    return path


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
        if (
            isinstance(source, Mapping)
            or not isinstance(source, Iterable)
            or hasattr(source, "iloc")
        ):
            raise CiyiError(
                f"Can't read a {type(source).__name__}. Pass a path, or a list with a dict for "
                'each row; for a DataFrame, to_dict("records").'
            )
        tables = [table_of_records("the rows", enumerate(source, 1))]
    elif (path := existing_file(source)).suffix.lower() == ".xml":
        instances = senseval.read_instances(path, encoding)
        return [(_table_of_instances(str(path), instances), Dataset(instances=instances))]
    else:
        tables = read_tables(path, encoding)
    return [(table, dataset_of(table)) for table in tables]


def _table_of_instances(name: str, instances: list[Instance]) -> Table:
    rows = [
        Row(number, dict(enumerate((i.id, i.word, i.text, i.start, i.end, " ".join(i.senses)))))
        for number, i in enumerate(instances, 1)
    ]
    return Table(name, ["id", "word", "text", "start", "end", "sense"], rows)
