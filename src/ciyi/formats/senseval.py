"""Senseval lexical-sample XML."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from ciyi.errors import CiyiError, raise_together
from ciyi.formats.decoding import read_text
from ciyi.records import Instance
from ciyi.text.targets import Target, locate

_ONE_DIGIT = re.compile(r"(?<=\.)(?=\d$)")


def instance_elements(path: Path, encoding: str | None = None) -> Iterator[Element]:
    return _root(path, encoding).iter("instance")


def read_instances(path: Path, encoding: str | None = None) -> list[Instance]:
    root = _root(path, encoding)
    items = {one: lexelt.get("item") for lexelt in root.iter("lexelt") for one in lexelt}
    instances, problems = [], []
    for number, element in enumerate(root.iter("instance"), 1):
        identifier = element.get("id") or str(number)
        place = f"{path}, instance {identifier}"
        answers = (answer.get("senseid", "").strip() for answer in element.iter("answer"))
        try:
            target = _target(element)
        except CiyiError as error:
            problems.append(f"{place}: {error}")
            continue
        instance = target.instance(identifier, tuple(dict.fromkeys(filter(None, answers))), place)
        key_name = items.get(element) or target.word, _id_in_keys(element, identifier)
        instances.append(replace(instance, key_name=key_name))
    raise_together(problems)
    return instances


def _root(path: Path, encoding: str | None) -> Element:
    """The declared encoding is ignored: SemEval's is wrong."""
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root: Element = ElementTree.fromstring(read_text(path, encoding).lstrip())
    except DefusedXmlException:
        raise CiyiError(
            f"{path} declares XML entities, which are never loaded. Remove them."
        ) from None
    except ParseError as error:
        raise CiyiError(f"{path} is not well-formed XML ({error}). Mend it there.") from None
    if root.find(".//instance") is None:
        raise CiyiError(f"{path} has no <instance>. Give Senseval lexical-sample XML, or a table.")
    return root


def _id_in_keys(instance: Element, identifier: str) -> str:
    """SemEval-2007's keys give 中医.1 as 中医.01. Only its files have a <postagging>."""
    return identifier if instance.find("postagging") is None else _ONE_DIGIT.sub("0", identifier)


def _target(instance: Element) -> Target:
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
