"""A cell's value as text, whether it came from a file, from JSON or from pandas."""

import json
import os
import re
from dataclasses import dataclass
from numbers import Real

# json can't write a number as it was given, so one is written as a marked string and unwrapped.
_MARK = os.urandom(16).hex()
_MARKED_NUMBER = re.compile(f'"{_MARK}([^"]*)"')


@dataclass(frozen=True, slots=True)
class WrittenNumber:
    """A JSON number that would not come back the same from a float: 1.10, 1e400."""

    text: str

    def __str__(self) -> str:
        return self.text


class UncachedFormula(str):
    """A workbook's formula whose result was never worked out."""


def parse_json(line: str) -> object:
    return _DECODER.decode(line)


def json_text(value: object, indent: int | None = None) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=indent, default=_marked)
    return _MARKED_NUMBER.sub(r"\1", text) if _MARK in text else text


def is_missing(value: object) -> bool:
    """None, NaN, or pandas' NA or NaT."""
    if isinstance(value, Real):
        return bool(value != value)
    return value is None or type(value).__name__ in {"NAType", "NaTType"}


def cell_text(value: object) -> str:
    """The value as a table shows it."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict | bool):
        return json_text(value)
    if isinstance(value, float) and value.is_integer():  # pandas makes 1 into 1.0
        return str(int(value))
    return "" if is_missing(value) else str(value)


def percent_encoded(text: str, reserved: re.Pattern[str]) -> str:
    """For formats that have no quoting of their own."""
    return reserved.sub(lambda match: "".join(f"%{b:02X}" for b in match[0].encode()), text)


def _number(text: str) -> float | WrittenNumber:
    number = float(text)
    return number if cell_text(number) == text else WrittenNumber(text)


def _marked(value: object) -> str:
    if not isinstance(value, WrittenNumber):
        raise TypeError(f"{type(value).__name__} is not JSON")
    return _MARK + value.text


_DECODER = json.JSONDecoder(parse_float=_number)
