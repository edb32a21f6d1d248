"""Results as a pandas DataFrame."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import Any

from ciyi.errors import CiyiError
from ciyi.formats.mentions import mention_cells, mention_columns
from ciyi.records import Word

_TYPES = {"start": "int64", "end": "int64", "confidence": "float64"}  # also where there is no row


def to_frame(results: Iterable[Word | Sequence[Word]], source: Any = None) -> Any:
    """A row for each mention in what `tag`, `tag_many` or `predict` returned.

    Given the DataFrame, Series or list that they came from, each row has its index and columns.
    """
    if not find_spec("pandas"):
        raise CiyiError("to_frame needs pandas. Run: pip install pandas")
    import pandas as pd

    groups = [*map(_words, [results] if isinstance(results, Word) else results)]
    found = [(at, w) for at, words in enumerate(groups) for w in words if not w.is_later_part]
    places = [at for at, _ in found]
    rows = [mention_cells(word) for _, word in found]
    ours = pd.DataFrame(rows, places, mention_columns(())).astype(_TYPES)
    if source is None:
        return ours
    theirs = _frame_of(source)
    if len(theirs) != len(groups):
        raise CiyiError(
            f"There are results for {len(groups)} rows, and the source has {len(theirs)}. "
            "Pass the same rows to both calls, and use tag_many's results only once."
        )
    names = mention_columns(set(theirs.columns))
    return theirs.iloc[places].assign(
        **{name: ours[column].array for name, column in zip(names, ours.columns, strict=True)}
    )


def _words(result: Word | Sequence[Word]) -> Sequence[Word]:
    words = [result] if isinstance(result, Word) else result
    if not isinstance(words, list | tuple) or not all(isinstance(w, Word) for w in words):
        raise CiyiError("to_frame takes results first. Pass what tag, tag_many or predict returns.")
    return words


def _frame_of(source: Any) -> Any:
    import pandas as pd

    if isinstance(source, list | tuple):
        are_records = all(isinstance(row, dict) for row in source)
        return pd.DataFrame(source if are_records else {"text": source})
    if isinstance(source, pd.Series):
        return source.to_frame("text" if source.name is None else source.name)
    if isinstance(source, pd.DataFrame):
        return source
    raise CiyiError(
        f"to_frame can't take columns from a {type(source).__name__}. "
        "Pass a pandas DataFrame or Series, or a list."
    )
