"""One pass over a corpus for a word. Only the passages that may hold it are encoded."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ciyi.corpus.concordance.collocates import cuts_of, with_neighbours
from ciyi.corpus.concordance.occurrences import Occurrence, occurrences
from ciyi.corpus.concordance.uses import A_NAME, NO_ENTRY, Use, in_context
from ciyi.corpus.items import Item
from ciyi.corpus.job import overlapped
from ciyi.errors import CiyiError
from ciyi.formats.documents.prose import described
from ciyi.formats.rows import cell_text
from ciyi.model import Model
from ciyi.records import NOT_THE_WORD, Word
from ciyi.text.line import Line, key_of
from ciyi.text.targets import Target, check_word_length


@dataclass
class Found:
    uses: list[Use] = field(default_factory=list)
    others: list[Use] = field(default_factory=list)  # the occurrences that don't count as uses
    characters: Counter[str] = field(default_factory=Counter)  # by group, without spaces
    frequencies: Counter[str] = field(default_factory=Counter)  # of the other words


class _Text(NamedTuple):
    """An item as running text: without a cut corpus's spaces and tags."""

    item: Item
    line: Line
    tokens: list[str] | None


@dataclass(frozen=True)
class Search:
    model: Model
    key: str
    by: str | None = None
    inside: bool = False  # whether an occurrence inside a longer word is a use
    names: bool = False  # whether a name that is spelled like the word is one

    def run(self, chunks: Iterable[list[Item]]) -> Found:
        found = Found()
        for part in overlapped(self._in_chunk, chunks):
            found.uses += part.uses
            found.others += part.others
            found.characters.update(part.characters)
            found.frequencies.update(part.frequencies)
        return found

    def _in_chunk(self, items: list[Item]) -> Found:
        found, texts = Found(), [*map(_text, items)]
        for (item, line, tokens), places in zip(texts, self._occurrences(texts), strict=True):
            group, cuts = _group(self.by, item), None if tokens is None else cuts_of(tokens)
            found.characters[group] += sum(map(len, line.text.split()))
            counted = [one.ranges for one in places if self._counts(one)]
            words, near = with_neighbours(line.text, counted, cuts)
            found.frequencies.update(words)
            neighbours = dict(zip(counted, near, strict=True))
            for one in places:
                start = _in_item(one.ranges[0][0], item, cuts)
                where = item.file, item.line, start, described(item.place), group
                text, ranges = in_context(line.text, one.ranges)
                use = Use(text, ranges, *where, one.kind, one.inside)
                if one.ranges in neighbours:
                    use = use._replace(neighbours=neighbours[one.ranges])
                    found.uses.append(self._with_sense(use, one.word))
                else:
                    found.others.append(use)
        return found

    def _occurrences(self, texts: Sequence[_Text]) -> list[list[Occurrence]]:
        hits = [text for text in texts if self._may_hold(text.line.folded)]
        raw = self.model.tag_around((t.line.text for t in hits if t.tokens is None), self.key)
        cut = self.model.tag_tokens((t.tokens for t in hits if t.tokens), all_words=True)
        found = {
            line: occurrences(self.model, self.key, line, next(raw if tokens is None else cut))
            for _, line, tokens in hits
        }
        if self.inside and self.key in self.model.entries:
            found = dict(self._with_inner_senses(found))
        return [found.get(text.line, []) for text in texts]

    def _may_hold(self, folded: str) -> bool:
        return all(character in folded for character in self.key)  # it may be split

    def _with_inner_senses(
        self, found: dict[Line, list[Occurrence]]
    ) -> Iterator[tuple[Line, list[Occurrence]]]:
        inner = [
            Target.of(line.text, one.ranges).instance()
            for line, places in found.items()
            for one in places
            if one.kind == "inside"
        ]
        answers = iter(self.model.answer(inner))
        for line, places in found.items():
            yield (
                line,
                [o._replace(word=next(answers)) if o.kind == "inside" else o for o in places],
            )

    def _counts(self, one: Occurrence) -> bool:
        if one.kind == "inside":
            return self.inside and not (one.word and one.word.sense == NOT_THE_WORD)
        return one.kind == "word" or (self.names and one.word is not None)

    def _with_sense(self, use: Use, word: Word | None) -> Use:
        if word is None or word.sense is None:
            return use._replace(sense=A_NAME if word and word.pos == "PROPN" else NO_ENTRY)
        return use._replace(
            sense=word.sense,
            confidence=word.confidence,
            distance=word.distance,
            odd=word.distance > self.model.odd_distance,
        )


def searched_key(word: str) -> str:
    if not any(map(str.isalnum, key := key_of(word))):
        raise CiyiError(f"“{word[:40]}” has no letter or character. Give the word to look for.")
    try:
        check_word_length(len(key))
    except CiyiError as error:
        raise CiyiError(f"Can't search: {error}") from None
    return key


def _text(item: Item) -> _Text:
    if item.tokens is None:
        return _Text(item, Line(item.text), None)
    tokens = [item.text[start:end] for start, end in item.tokens]
    return _Text(item, Line("".join(tokens)), tokens)


def _in_item(offset: int, item: Item, cuts: Sequence[int] | None) -> int:
    if item.tokens is None or cuts is None:
        return offset
    token = bisect_right(cuts, offset)
    return item.tokens[token][1] - (cuts[token] - offset)


def _group(by: str | None, item: Item) -> str:
    if by is None:
        return ""
    if item.fields and by in item.fields:
        return cell_text(item.fields[by])
    if by in {"folder", "file"}:
        return str(Path(item.file).parent) if by == "folder" else item.file
    raise CiyiError(
        f"{item.file}, line {item.line}: no field is named {by}. "
        "Give --by folder, file, or a field that every record has."
    )
