"""Open the tokens that can't stay whole: words that no list has, and names that hold a brand."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from ciyi.lexicon.dictionary import Dictionary
from ciyi.lexicon.layers import Lexicon
from ciyi.tagging.senses import Ranker, is_brand
from ciyi.tagging.tokens import BRANDED_KINDS, CLAIMED, NUMBER, PIECE, UNKNOWN, WORD, Token
from ciyi.text import segmenter
from ciyi.text.characters import is_han, kinds_of

_LONGEST_PIECE = 8
_LONGEST_UNKNOWN = 3  # what jieba lists past this is mostly phrases, such as 分析表明


def opened(
    tokens: Sequence[Token], lexicon: Lexicon, dictionary: Dictionary, ranker: Ranker
) -> list[Token]:
    def is_listed(key: str) -> bool:
        return key in lexicon.entries or key in dictionary

    result: list[Token] = []
    for token in tokens:
        if token.kind in (WORD, CLAIMED, NUMBER):
            result.append(token)
        elif token.kind == UNKNOWN:
            is_a_word = len(token.key) <= _LONGEST_UNKNOWN and segmenter.in_dictionary(token.key)
            result += [token] if is_a_word else _listed_pieces(token, is_listed)
        elif token.key.isascii() and ranker.batch.mention(token.ranges, "").written.islower():
            result += _listed_pieces(token, is_listed)  # the finder can't see capitals
        elif survivor := _survivor(token, lexicon, ranker):
            before, after = (token.start, survivor.start), (survivor.end, token.end)
            result += [*_rest(token, *before), survivor, *_rest(token, *after)]
        else:
            result.append(token)
    return result


def fewest_pieces(text: str, is_listed: Callable[[str], bool]) -> list[str]:
    """Listed words and single characters that make up `text`. Runs of other letters stay whole."""
    cuts = [
        at
        for at in range(len(text) + 1)
        if at in (0, len(text)) or is_han(text[at - 1]) or is_han(text[at])
    ]
    before = {0: (0, 0)}  # for each cut, how many pieces reach it, and where the last starts
    for index, end in enumerate(cuts[1:], 1):
        starts = cuts[max(index - _LONGEST_PIECE, 0) : index]
        fitting = (at for at in starts if at == starts[-1] or is_listed(text[at:end]))
        # In a tie the last piece is the short one, as a suffix is: 科学/家.
        count, start = min((before[at][0] + 1, -at) for at in fitting)
        before[end] = count, -start
    path = [len(text)]
    while path[-1]:
        path.append(before[path[-1]][1])
    return [text[start:end] for start, end in pairwise(reversed(path))]


def _listed_pieces(token: Token, is_listed: Callable[[str], bool]) -> Iterator[Token]:
    """So that each has a meaning. A lone character of such a word has no sense of its own."""
    start = token.start
    pieces = fewest_pieces(token.key, is_listed)
    is_erhua = pieces[1:] == ["儿"]
    for piece in pieces:
        kinds = set(kinds_of(piece))
        is_free = len(piece) > 1 or not is_han(piece) or (is_erhua and piece != "儿")
        kind = NUMBER if "d" in kinds and "a" not in kinds else WORD if is_free else PIECE
        if kinds & set("hnad"):
            yield Token(start, start + len(piece), piece, kind, token.standing)
        start += len(piece)


def _survivor(name: Token, lexicon: Lexicon, ranker: Ranker) -> Token | None:
    """A user's word inside a name, or a brand that a firm's or a product's name holds."""
    for length in range(min(len(name.key), _LONGEST_PIECE), 1, -1):
        for at in range(len(name.key) - length + 1):
            if (key := name.key[at : at + length]) not in lexicon.entries:
                continue
            token = Token(name.start + at, name.start + at + length, key, WORD, name.standing)
            if key in lexicon.own and ranker.rank([token])[0].is_the_word:
                return token._replace(kind=CLAIMED)
            may_hold_a_brand = name.kind in BRANDED_KINDS and key != name.key
            if (
                may_hold_a_brand
                and any(map(is_brand, lexicon.entries[key].senses))
                and is_brand(ranker.rank([token])[0].ranking[0].sense)
            ):
                return token
    return None


def _rest(name: Token, start: int, end: int) -> list[Token]:
    key = name.key[start - name.start : end - name.start]
    return [name._replace(start=start, end=end, key=key)] if any(map(str.isalnum, key)) else []
