"""CoNLL-U in and out. A word's sense goes in its MISC column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from ciyi.corpus.items import Item
from ciyi.errors import CiyiError
from ciyi.records import Word
from ciyi.text import segmenter
from ciyi.text.folding import fold

_COLUMNS = 10
_NO_SPACE = "SpaceAfter=No"
_OURS = ("Sense=", "SenseConfidence=")
_RESERVED_IN_MISC = re.compile(r"[%|=\s]")


def read_sentences(name: str, lines: Iterable[str]) -> Iterator[Item]:
    for filled, group in groupby(enumerate(lines, 1), key=lambda pair: bool(pair[1].strip())):
        if not filled:
            continue
        text, tokens, block = "", [], []
        for number, line in group:
            columns = line.split("\t")
            if not line.startswith("#") and (len(columns) != _COLUMNS or not columns[1]):
                raise CiyiError(
                    f"{name}, line {number}: a CoNLL-U word needs {_COLUMNS} tab-separated "
                    "columns. Mend it, or give the right --input-format."
                )
            if _is_word(line):
                tokens.append((len(text), len(text) + len(columns[1])))
                text += columns[1] + ("" if _NO_SPACE in columns[-1].split("|") else " ")
            block.append(line)
        yield Item(name, number - len(block) + 1, text.removesuffix(" "), tokens, conllu=block)


def sentence_text(item: Item, words: Sequence[Word], identifier: str) -> str:
    """The item as a sentence with the senses added; nothing for an empty line."""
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
    return "\n".join(lines) + "\n\n" if lines else ""


def _is_word(line: str) -> bool:
    """Not a comment, a multiword range or an empty node."""
    return line.partition("\t")[0].isdecimal()


def _has_own_sense(line: str) -> bool:
    """Ours always comes with its confidence."""
    names = {part.partition("=")[0] for part in line.rpartition("\t")[2].split("|")}
    return "Sense" in names and "SenseConfidence" not in names


def _token_spans(item: Item, words: Sequence[Word]) -> list[tuple[int, int]]:
    """The tagged words, with jieba's tokens between them."""
    spans = [(word.start, word.end) for word in words]
    folded = fold(item.text)
    for (_, start), (end, _) in pairwise([(0, 0), *spans, (len(folded), 0)]):
        between = segmenter.tokens(folded[start:end])
        spans += [(start + token.start, start + token.end) for token in between]
    return sorted(span for span in spans if folded[slice(*span)].strip())


def _new_lines(item: Item, tokens: Sequence[tuple[int, int]], identifier: str) -> list[str]:
    lines, text = [], ""
    for number, (start, end) in enumerate(tokens, 1):
        form = " ".join(item.text[start:end].split())
        spaced = item.tokens is None and item.text[end : end + 1].isspace()
        lines.append("\t".join([str(number), form, *"_" * 7, "_" if spaced else _NO_SPACE]))
        text += form + " " * spaced
    return [f"# sent_id = {identifier}", f"# text = {text.rstrip()}", *lines] if lines else []


def _with_sense(line: str, word: Word | None) -> str:
    if word is None:
        return line
    columns, _, misc = line.rpartition("\t")
    kept = [part for part in misc.split("|") if part != "_" and not part.startswith(_OURS)]
    sense = _RESERVED_IN_MISC.sub(
        lambda m: "".join(f"%{b:02X}" for b in m[0].encode()), word.sense or ""
    )
    return f"{columns}\t" + "|".join(
        [*kept, f"Sense={sense}", f"SenseConfidence={word.confidence}"]
    )
