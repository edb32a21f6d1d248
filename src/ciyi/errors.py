"""The one exception for mistakes that a user can mend, and helpers that word it."""

from collections.abc import Sequence
from importlib.util import find_spec

_MOST_PROBLEMS_SHOWN = 200


class CiyiError(Exception):
    """A problem with the input or the set-up. The message gives the cause and the mend."""


def raise_together(problems: Sequence[str]) -> None:
    """Report every problem at once, so that a file is mended in one pass."""
    if len(problems) == 1:
        raise CiyiError(problems[0])
    if problems:
        lines = [f"{len(problems)} problems:", *problems[:_MOST_PROBLEMS_SHOWN]]
        if len(problems) > _MOST_PROBLEMS_SHOWN:
            lines.append(f"and {len(problems) - _MOST_PROBLEMS_SHOWN} more.")
        raise CiyiError("\n  ".join(lines))


def require_extra(extra: str, *modules: str) -> None:
    """Stop with the install command unless all of an extra's `modules` are there."""
    if not all(find_spec(module) for module in modules):
        raise CiyiError(
            f'This needs the {extra} extra. In your clone of ciyi, run: pip install ".[{extra}]"'
        )
