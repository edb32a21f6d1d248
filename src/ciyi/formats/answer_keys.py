"""Senseval's answer keys: lines of `word id sense`."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from ciyi.errors import CiyiError, raise_together
from ciyi.formats.decoding import read_text, split_lines
from ciyi.formats.values import percent_encoded
from ciyi.records import Instance
from ciyi.text.folding import fold

_PADDING_ZEROS = re.compile(r"(?<=\.)0+(?=\d+$)")
_WEIGHTED_ANSWER = re.compile(r"(.+)/(\d*\.?\d+)")
# What would end a field, open a comment, or be read as a weight or an escape.
_RESERVED = re.compile(r"\s|!(?=!)|/(?=[\d.]+$)|%(?=[0-9A-F]{2})")
_ESCAPES = re.compile("(?:%[0-9A-F]{2})+")


def read_key(
    path: Path, instances: Sequence[Instance], encoding: str | None = None
) -> list[tuple[str, ...]]:
    """The key's senses for each instance, heaviest first; none where it has no line."""
    _require_distinct(instances)
    position_of = _finder(instances)
    answers: list[tuple[str, ...]] = [()] * len(instances)
    surplus, problems = [], []
    if (text := read_text(path, encoding)).startswith("{"):
        raise CiyiError(f"{path} is JSON, not a Senseval key. `predict --format key` writes one.")
    for number, line in enumerate(split_lines(text), 1):
        fields = line.partition("!!")[0].split()  # !! opens a comment
        if not fields:
            continue
        if len(fields) < 3:
            problems.append(f"{path}, line {number}: write it as “word id sense”.")
        elif (index := position_of(*map(_unescaped, fields[:2]))) is None:
            surplus.append(" ".join(fields[:2]))
        elif answers[index]:
            problems.append(f"{path}, line {number}: {fields[1]} is answered twice. Keep one.")
        else:
            answers[index] = tuple(map(_unescaped, _heaviest_first(fields[2:])))
    # SemEval's test ids are all training ids too, so only the surplus betrays a wrong key.
    if surplus:
        problems.append(
            f"{path} answers {len(surplus):,} ids that the instances lack, such as {surplus[0]}. "
            "Give the key that belongs to this file."
        )
    raise_together(problems)
    return answers


def with_key(
    instances: Sequence[Instance], path: Path, encoding: str | None = None
) -> list[Instance]:
    """The instances, labelled by a key that must answer every one of them."""
    pairs = list(zip(instances, read_key(path, instances, encoding), strict=True))
    if missing := [instance.id for instance, senses in pairs if not senses]:
        raise CiyiError(
            f"{path} has no answer for {len(missing):,} instances, such as {missing[0]}. "
            "Give the key that belongs to this file."
        )
    return [replace(instance, senses=senses) for instance, senses in pairs]


def key_text(instances: Sequence[Instance], answers: Sequence[str | None]) -> str:
    """A key with a line for each answered instance."""
    _require_distinct(instances)
    return "".join(
        " ".join(percent_encoded(field, _RESERVED) for field in (*_name(instance), answer)) + "\n"
        for instance, answer in zip(instances, answers, strict=True)
        if answer
    )


def _name(instance: Instance) -> tuple[str, str]:
    return instance.key_name or (instance.word, instance.id)


def _require_distinct(instances: Sequence[Instance]) -> None:
    for (word, identifier), times in Counter(map(_name, instances)).most_common(1):
        if times > 1:
            raise CiyiError(
                f"{times} instances of {word} share the id {identifier}, so a key can't tell "
                "them apart. Make the ids unique."
            )


def _finder(instances: Sequence[Instance]) -> Callable[[str, str], int | None]:
    """Finds the one instance that a word and an id name, trying the strictest match first."""
    positions: dict[Hashable, int | None] = {}
    for index, instance in enumerate(instances):
        for spelling in _spellings(*_name(instance)):
            positions[spelling] = None if spelling in positions else index

    def position_of(word: str, identifier: str) -> int | None:
        found = map(positions.get, _spellings(word, identifier))
        return next((index for index in found if index is not None), None)

    return position_of


def _spellings(word: str, identifier: str) -> list[Hashable]:
    """中医.01 in a key is 中医.1 in the XML, and an id that is unique needs no word."""
    plain = _PADDING_ZEROS.sub("", identifier)
    return [("as written", word, identifier), (fold(word), plain), plain]


def _unescaped(field: str) -> str:
    return _ESCAPES.sub(lambda escapes: unquote(escapes[0]), field)


def _heaviest_first(answers: Sequence[str]) -> tuple[str, ...]:
    weights = {}
    for answer in answers:
        weighted = _WEIGHTED_ANSWER.fullmatch(answer)
        weights[weighted[1] if weighted else answer] = float(weighted[2]) if weighted else 1.0
    return tuple(sorted(weights, key=weights.__getitem__, reverse=True))
