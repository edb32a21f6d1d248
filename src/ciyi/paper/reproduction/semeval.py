"""The task's files, with their own tokens and tags."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ciyi.errors import CiyiError, raise_together
from ciyi.formats import senseval
from ciyi.formats.answer_keys import with_key
from ciyi.paper.tagging import Token, plain_tag
from ciyi.records import Instance
from ciyi.text.folding import fold

TRAINING_FILE = "Chinese_train_pos.xml"
TEST_FILE = "Chinese_test_pos.xml"
TEST_KEY = "ChineseLS.test.key"

_MEND = "Use the task's own files."


class Sentence(NamedTuple):
    instance: Instance
    before: list[Token]
    target: list[Token]
    after: list[Token]


def find_file(folder: Path, name: str) -> Path:
    """In the folder or one below it: the task's three archives unpack apart."""
    if found := sorted(folder.glob(name)) + sorted(folder.glob(f"*/{name}")):
        return found[0]
    raise CiyiError(
        f"There is no {name} in {folder}. Name a folder with SemEval-2007 Task 5's "
        f"{TRAINING_FILE}, {TEST_FILE} and {TEST_KEY}; docs/paper.md says where to get them."
    )


def read_sentences(path: Path, key: Path | None = None) -> list[Sentence]:
    """Labelled by the key, or without one by the file's own answers."""
    instances = senseval.read_instances(path)
    if key:
        instances = with_key(instances, key)
    raise_together([f"{one.place} has no answer. {_MEND}" for one in instances if not one.senses])
    pairs = zip(instances, senseval.instance_elements(path), strict=True)
    return [_sentence(instance, _tokens(element)) for instance, element in pairs]


def _tokens(instance: Element) -> list[Token]:
    """A long name is read as its subwords, since the target can be one of them."""
    words = instance.findall("postagging/word")
    return [
        Token(_unspaced(part.findtext("token", "")), plain_tag(part.get("pos") or "?"))
        for word in words
        for part in word.findall("subword") or [word]
    ]


def _sentence(instance: Instance, tokens: list[Token]) -> Sentence:
    """Only <head> says which token is the target, so the tokens are matched to it by offset."""
    if "".join(token.form for token in tokens) != _unspaced(instance.text):
        raise CiyiError(f"{instance.place}: its <postagging> doesn't spell its <context>. {_MEND}")
    start, end = (len(_unspaced(instance.text[:at])) for at in (instance.start, instance.end))
    sentence = Sentence(instance, [], [], [])
    offset = 0
    for form, tag in tokens:
        is_before, is_after = offset + len(form) <= start, offset >= end
        side = sentence.before if is_before else sentence.after if is_after else sentence.target
        side.append(Token(fold(form), tag))
        offset += len(form)
    return sentence


def _unspaced(text: str) -> str:
    return "".join(text.split())
