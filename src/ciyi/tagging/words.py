"""Tokens, with their senses and readings, as words at the user's own offsets."""

from collections.abc import Iterator, Mapping, Sequence

from ciyi.lexicon.layers import Lexicon
from ciyi.records import Meaning, Phrase, Ranges, Word
from ciyi.tagging.cut import Cut
from ciyi.tagging.readings import Reader
from ciyi.tagging.senses import Ranked, is_brand, is_name, is_surname
from ciyi.tagging.tokens import CLAIMED, NAME_KINDS, PIECE, WORD, Token
from ciyi.text.line import Line


def may_have_a_sense(token: Token, lexicon: Lexicon) -> bool:
    """A name takes a sense only from an entry that knows such a name."""
    if token.kind == PIECE or token.key not in lexicon.entries:
        return False
    if token.kind not in NAME_KINDS:
        return True
    senses = lexicon.entries[token.key].senses
    if token.kind != "person":
        return any(is_name(sense) and not is_surname(sense) for sense in senses)
    if len(token.key) == 1:
        return any(map(is_surname, senses))
    return any(is_name(sense) and not is_brand(sense) for sense in senses)


def words_of(
    tokens: Sequence[Token],
    ranked: Mapping[int, Ranked],
    reader: Reader,
    phrases: Mapping[int, tuple[int, int]],
    cut: Cut | None,
) -> Iterator[tuple[Line, Word]]:
    """`tokens` are in the batch's order. `phrases` has the phrase around each place in one."""
    batch, passage_end = reader.batch, 0
    of_sense: dict[int, Meaning] = {}
    for token in tokens:
        if token.start >= passage_end:
            line, shift = batch.locate(token.start)
            passage_end = batch.end_of_passage(token.start)
        start, end = line.in_text(token.start + shift, token.end + shift)
        within = None
        parts: Ranges = ()
        if phrase := phrases.get(token.start):
            key = batch.text[slice(*phrase)]
            pinyin, en, *_ = reader.of_word(Token(*phrase, key))
            within = Phrase(
                key, *line.in_text(phrase[0] + shift, phrase[1] + shift), pinyin or "", en or ""
            )
        if token.parts:
            parts = tuple(line.in_text(first + shift, last + shift) for first, last in token.parts)
        if answer := ranked.get(token.start):
            ranking, distance, is_corrected = answer
            sense = ranking[0].sense
            if not (meaning := of_sense.get(id(sense))):
                meaning = reader.of_sense(token, sense)
                if sense.pinyin:  # otherwise it depends on the place
                    of_sense[id(sense)] = meaning
            standing = token.standing
            if is_corrected or (token.kind == CLAIMED and not token.parts):
                standing = 1.0  # the user has said that it is a word
            elif cut and meaning.pos == "PROPN" and not parts and is_brand(sense):
                standing = cut.brand_standing(token)
            elif token.kind == WORD and meaning.pos != "PROPN":
                standing *= 1 - token.name_chance
            fields = sense.word, ranking, distance, meaning, standing
        else:
            fields = token.key, (), 0.0, reader.of_word(token), token.standing
        yield line, tuple.__new__(Word, (start, end, line.text[start:end], *fields, within, parts))
