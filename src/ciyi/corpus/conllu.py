"""CoNLL-U in and out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from ciyi.corpus.items import Item
from ciyi.corpus.misc_column import has_own_sense, with_word
from ciyi.errors import CiyiError
from ciyi.formats.values import percent_encoded
from ciyi.records import Word
from ciyi.text.characters import is_han

_COLUMNS = 10
_NO_SPACE = "SpaceAfter=No"
_UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)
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


def sentence_text(
    item: Item, words: Sequence[Word], identifier: str, all_words: bool = False
) -> str:
    """The item as a sentence with what is known of its words added; nothing for an empty line.

    For raw text, `words` are all of its words. A treebank's own sentence gains only senses,
    unless `all_words` were asked for.
    """
    tokens = _token_spans(item, words) if item.tokens is None else item.tokens
    if any(has_own_sense(line.rpartition("\t")[2]) for line in item.conllu if _is_word(line)):
        raise CiyiError(
            f"{item.file}, line {item.line}: the sentence has a Sense of its own in MISC, where "
            "the result would go. Rename that attribute."
        )
    word_at = {word.start: word for word in words}
    lines = list(item.conllu) or _new_lines(item, tokens, word_at, identifier)
    rows = dict(
        zip(
            (s for s, _ in tokens),
            (n for n, line in enumerate(lines) if _is_word(line)),
            strict=True,
        )
    )
    id_at = {start: lines[row].partition("\t")[0] for start, row in rows.items()}
    for start, row in rows.items():
        if word := word_at.get(start):
            columns, _, misc = lines[row].rpartition("\t")
            lines[row] = f"{columns}\t{with_word(misc, word, all_words or not item.conllu, id_at)}"
    return unicodedata.normalize("NFC", "\n".join(lines)) + "\n\n" if lines else ""


def _is_word(line: str) -> bool:
    """Not a comment, a multiword range or an empty node."""
    return line.partition("\t")[0].isdecimal()


def _gap_after(columns: Sequence[str]) -> str:
    return "" if _NO_SPACE in columns[-1].split("|") else " "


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


def _new_lines(
    item: Item, tokens: Sequence[tuple[int, int]], word_at: Mapping[int, Word], identifier: str
) -> list[str]:
    lines, text = [], []
    for number, (start, end) in enumerate(tokens, 1):
        form = " ".join(item.text[start:end].split())
        spaced = item.tokens is None and item.text[end : end + 1].isspace()
        known = [str(number), form, *_lemma_and_tags(form, word_at.get(start))]
        lines.append("\t".join([*known, *"_" * 4, "_" if spaced else _NO_SPACE]))
        text.append(form + " " * spaced)
    comments = [
        f"# sent_id = {percent_encoded(identifier, _RESERVED_IN_ID)}",
        f"# text = {''.join(text).rstrip()}",
    ]
    return comments + lines if lines else []


def _lemma_and_tags(form: str, word: Word | None) -> tuple[str, str, str]:
    """LEMMA, UPOS and XPOS. The last has what is no universal tag, such as NOUN/VERB."""
    if word is None:
        is_punctuation = all(unicodedata.category(c).startswith("P") for c in form)
        return form, "PUNCT" if is_punctuation else "_", "_"
    # Folding makes a fit lemma of Han, but would lower a Latin word's capitals.
    lemma = " ".join(word.word.split()) if word.ranking or any(map(is_han, form)) else form
    tag = "_".join((word.pos or "").split()) or "_"
    usual = next(filter(_UNIVERSAL_TAGS.__contains__, tag.split("/")), "_")
    return lemma or form, usual, "_" if tag == usual else tag
