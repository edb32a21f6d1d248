"""CoNLL-U in and out. A word's sense goes in its MISC column."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from ciyi.corpus.items import Item
from ciyi.errors import CiyiError
from ciyi.formats.values import percent_encoded
from ciyi.records import Word

_COLUMNS = 10
_NO_SPACE = "SpaceAfter=No"
_OURS = ("Sense=", "SenseConfidence=")
_RESERVED_IN_MISC = re.compile(r"[%|=\s]")
_RESERVED_IN_ID = re.compile(r"[%\s]")
_MULTIWORD = re.compile(r"\d+-(\d{1,9})")
_TOKEN_LINE = re.compile(  # by its ID, UPOS and HEAD
    r"\d+([-.]\d+)?(\t[^\t]+){2}\t(_|[A-Za-z]+)(\t[^\t]+){2}\t(_|\d+)(\t[^\t]+){3}"
)
_PUNCTUATION = re.compile(r"(\S)\1*")  # …… is one token


def is_conllu(opening: Iterable[str]) -> bool:
    """Every line fits, and a sentence ends or a comment shows that this is no plain table."""
    lines = list(opening)
    tokens = [line for line in lines if line.strip() and not line.startswith("#")]
    return 0 < len(tokens) < len(lines) and all(map(_TOKEN_LINE.fullmatch, tokens))


def read_sentences(name: str, lines: Iterable[str]) -> Iterator[Item]:
    for filled, group in groupby(enumerate(lines, 1), key=lambda pair: bool(pair[1].strip())):
        if not filled:
            continue
        text, tokens, block = "", [], []
        last_of_multiword, gap = 0, ""
        for number, line in group:
            columns = line.split("\t")
            if not line.startswith("#") and (len(columns) != _COLUMNS or not columns[1]):
                raise CiyiError(
                    f"{name}, line {number}: a CoNLL-U word needs {_COLUMNS} tab-separated "
                    "columns. Mend it, or give the right --input-format."
                )
            if multiword := _MULTIWORD.fullmatch(columns[0]):
                last_of_multiword, gap = int(multiword[1]), _gap_after(columns)
            elif _is_word(line):
                tokens.append((len(text), len(text) + len(columns[1])))
                left = last_of_multiword - int(columns[0])  # words to come in the same token
                text += columns[1] + (_gap_after(columns) if left < 0 else "" if left else gap)
            block.append(line)
        yield Item(name, number - len(block) + 1, text.removesuffix(" "), tokens, conllu=block)


def sentence_text(item: Item, words: Sequence[Word], identifier: str) -> str:
    """The item as a sentence with the senses added; nothing for an empty line.

    For raw text, `words` are all of its words.
    """
    tokens = _token_spans(item, words) if item.tokens is None else item.tokens
    if any(_has_own_sense(line) for line in item.conllu if _is_word(line)):
        raise CiyiError(
            f"{item.file}, line {item.line}: the sentence has a Sense of its own in MISC, where "
            "the result would go. Rename that attribute."
        )
    word_at = {word.start: word for word in words if word.ranking}
    starts = (start for start, _ in tokens)
    lines = [
        _with_sense(line, word_at.get(next(starts))) if _is_word(line) else line
        for line in item.conllu or _new_lines(item, tokens, identifier)
    ]
    return unicodedata.normalize("NFC", "\n".join(lines)) + "\n\n" if lines else ""


def _is_word(line: str) -> bool:
    """Not a comment, a multiword range or an empty node."""
    return line.partition("\t")[0].isdecimal()


def _gap_after(columns: Sequence[str]) -> str:
    return "" if _NO_SPACE in columns[-1].split("|") else " "


def _has_own_sense(line: str) -> bool:
    """Ours always comes with its confidence."""
    names = {part.partition("=")[0] for part in line.rpartition("\t")[2].split("|")}
    return "Sense" in names and "SenseConfidence" not in names


def _token_spans(item: Item, words: Sequence[Word]) -> list[tuple[int, int]]:
    """The words, with the punctuation between them."""
    found = [(word.start, word.end) for word in words]
    for (_, start), (end, _) in pairwise([(0, 0), *found, (len(item.text), 0)]):
        found += [mark.span() for mark in _PUNCTUATION.finditer(item.text, start, end)]
    spans: list[tuple[int, int]] = []
    for start, end in sorted(found):
        # An accent stays with its letter, or the forms in NFC would not spell the text.
        if spans and spans[-1][1] == start and unicodedata.combining(item.text[start]):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _new_lines(item: Item, tokens: Sequence[tuple[int, int]], identifier: str) -> list[str]:
    lines, text = [], []
    for number, (start, end) in enumerate(tokens, 1):
        form = " ".join(item.text[start:end].split())
        spaced = item.tokens is None and item.text[end : end + 1].isspace()
        lines.append("\t".join([str(number), form, *"_" * 7, "_" if spaced else _NO_SPACE]))
        text.append(form + " " * spaced)
    comments = [
        f"# sent_id = {percent_encoded(identifier, _RESERVED_IN_ID)}",
        f"# text = {''.join(text).rstrip()}",
    ]
    return comments + lines if lines else []


def _with_sense(line: str, word: Word | None) -> str:
    if word is None:
        return line
    columns, _, misc = line.rpartition("\t")
    kept = [part for part in misc.split("|") if part != "_" and not part.startswith(_OURS)]
    sense = percent_encoded(word.sense or "", _RESERVED_IN_MISC)
    return f"{columns}\t" + "|".join(
        [*kept, f"Sense={sense}", f"SenseConfidence={word.confidence}"]
    )
