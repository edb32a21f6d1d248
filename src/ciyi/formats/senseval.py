"""Senseval lexical-sample XML, and its answer keys."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from ciyi.errors import CiyiError, raise_together
from ciyi.formats.decoding import read_text
from ciyi.records import Instance
from ciyi.text.targets import locate

_PADDING_ZEROS = re.compile(r"(?<=\.)0+(?=\d+$)")
_WEIGHTED_ANSWER = re.compile(r"(.+)/(\d*\.?\d+)")


def instance_elements(path: Path, encoding: str | None = None) -> Iterator[Element]:
    """The file's <instance> elements. Its declared encoding is ignored: SemEval's is wrong."""
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(read_text(path, encoding).lstrip())
    except DefusedXmlException:
        raise CiyiError(
            f"{path} declares XML entities, which are never loaded. Remove them."
        ) from None
    except ParseError as error:
        raise CiyiError(f"{path} is not well-formed XML ({error}). Mend it there.") from None
    if root.find(".//instance") is None:
        raise CiyiError(f"{path} has no <instance>. Give Senseval lexical-sample XML, or a table.")
    yield from root.iter("instance")


def read_instances(path: Path, encoding: str | None = None) -> list[Instance]:
    instances, problems = [], []
    for number, element in enumerate(instance_elements(path, encoding), 1):
        identifier = element.get("id") or str(number)
        place = f"{path}, instance {identifier}"
        answers = (answer.get("senseid", "").strip() for answer in element.iter("answer"))
        try:
            text, start, end = _context(element)
        except CiyiError as error:
            problems.append(f"{place}: {error}")
            continue
        senses = tuple(dict.fromkeys(filter(None, answers)))
        instances.append(Instance(text, start, end, identifier, senses, place))
    raise_together(problems)
    return instances


def read_key(
    path: Path, instances: Sequence[Instance], encoding: str | None = None
) -> list[tuple[str, ...]]:
    """The key's senses for each instance, heaviest first; none where it has no line."""
    positions = {_plain_id(instance.id): index for index, instance in enumerate(instances)}
    if len(positions) < len(instances):
        raise CiyiError(f"Instances share an id, so {path} can't be matched. Make the ids unique.")
    answers: list[tuple[str, ...]] = [()] * len(instances)
    surplus, problems = [], []
    if (text := read_text(path, encoding)).startswith("{"):
        raise CiyiError(f"{path} is JSON, not a Senseval key. `predict --format key` writes one.")
    for number, line in enumerate(text.splitlines(), 1):
        fields = line.partition("!!")[0].split()  # !! opens a comment
        if not fields:
            continue
        if len(fields) < 3:
            problems.append(f"{path}, line {number}: write it as “word id sense”.")
        elif (index := positions.get(_plain_id(fields[1]))) is None:
            surplus.append(fields[1])
        elif answers[index]:
            problems.append(f"{path}, line {number}: {fields[1]} is answered twice. Keep one.")
        else:
            answers[index] = _heaviest_first(fields[2:])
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
    pairs = zip(instances, answers, strict=True)
    return "".join(f"{one.word} {one.id} {answer}\n" for one, answer in pairs if answer)


def _context(instance: Element) -> tuple[str, int, int]:
    context = instance.find("context")
    heads = [] if context is None else context.findall("head")
    if context is None or len(heads) != 1:
        raise CiyiError("its <context> must hold exactly one <head>, around the target.")
    before = context.text or ""
    for child in context:
        if child is heads[0]:
            break
        before += "".join(child.itertext()) + (child.tail or "")
    head = "".join(heads[0].itertext())
    whole = "".join(context.itertext())
    start = len(before + head) - len(head.lstrip()) - (len(whole) - len(whole.lstrip()))
    return locate(whole.strip(), start=start, end=start + len(head.strip()))


def _plain_id(identifier: str) -> str:
    """中医.01 in a key is 中医.1 in the XML."""
    return _PADDING_ZEROS.sub("", identifier)


def _heaviest_first(answers: Sequence[str]) -> tuple[str, ...]:
    weights = {}
    for answer in answers:
        weighted = _WEIGHTED_ANSWER.fullmatch(answer)
        weights[weighted[1] if weighted else answer] = float(weighted[2]) if weighted else 1.0
    return tuple(sorted(weights, key=weights.__getitem__, reverse=True))
