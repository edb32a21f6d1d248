"""What jieba and our word lists make of each character, as numbers for the finder."""

from functools import lru_cache
from itertools import starmap

import numpy as np

from ciyi.records import Array
from ciyi.tagging.candidates import LEXICON, NAME, ORDINARY, PHRASE, Listed
from ciyi.text import segmenter
from ciyi.text.batch import Batch, ranges_of

_TAGS = "n v x uj m d r p a c nr ns nt nz nrt nrfg ng vn i l j f s t q b z zg eng".split()  # noqa: SIM905
_LONGEST_TOKEN = 5
_SHAPES = _LONGEST_TOKEN * 3 * 8
_LONGEST_LISTED, _LISTS = 4, 4
_SPAN_CLUES = _LONGEST_LISTED * _LISTS
_COLUMN_SIZES = (_SHAPES, len(_TAGS) + 1, _SPAN_CLUES, _SPAN_CLUES, _SPAN_CLUES)
CLUES = sum(_COLUMN_SIZES)  # how many values the columns of `clues` take together
_FIRST_CLUES = np.cumsum((0, *_COLUMN_SIZES[:-1]))
_LIST_CLUES = np.array(  # for each set of lists that a span may be in
    [
        3 if lists & LEXICON else 0 if lists & PHRASE else 1 if lists == NAME else 2
        for lists in range((ORDINARY | NAME | LEXICON | PHRASE) + 1)
    ]
)

_BUCKET_BITS = 18
BUCKETS = 2**_BUCKET_BITS  # into which strings are hashed
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_AROUND_A_GAP = ((-1, 0), (-2, -1, 0), (-1, 0, 1), (-2, -1, 0, 1))


def clues(batch: Batch, listed: Listed) -> Array:
    """Five for each character: its place in jieba's token, that token's tag, and the longest
    listed word that starts at it, that ends with it, and that runs on past it."""
    columns = np.zeros((len(_COLUMN_SIZES), len(batch.text)), np.int64)
    of_tokens = b"".join(starmap(_token_clues, segmenter.tagged(batch.text)))
    columns[:2] = np.frombuffer(of_tokens, np.uint8).reshape(-1, 2).T
    is_long = listed.ends - listed.starts > 1
    starts, ends, lists = (column[is_long] for column in listed)
    values = (np.minimum(ends - starts, _LONGEST_LISTED) - 1) * _LISTS + _LIST_CLUES[lists]
    np.maximum.at(columns[2], starts, values)
    np.maximum.at(columns[3], ends - 1, values)
    np.maximum.at(columns[4], ranges_of(starts, ends - 1), values.repeat(ends - starts - 1))
    numbered: Array = columns.T + _FIRST_CLUES
    return numbered


def gap_buckets(codes: Array) -> Array:
    """For the gap before each character, the buckets of the characters around it."""
    padded = np.concatenate([codes[:1], codes[:1], codes, codes[:1]])
    # A passage's edge must look the same, whatever passage is next to it.
    at = {offset: padded[2 + offset :][: len(codes)] for offset in (-2, -1, 0, 1)}
    at[-2] = np.where(at[-1] == codes[0], codes[0], at[-2])
    at[1] = np.where(at[0] == codes[0], codes[0], at[1])
    return np.column_stack(
        [bucket(kind, *(at[n] for n in offsets)) for kind, offsets in enumerate(_AROUND_A_GAP)]
    )


def bucket(kind: int, *codes: Array) -> Array:
    mixed = (codes[0] + np.uint64(kind << 32)) * _MIXER
    for column in codes[1:]:
        mixed = (mixed + column) * _MIXER
    buckets: Array = (mixed >> (64 - _BUCKET_BITS)).astype(np.int64)
    return buckets


@lru_cache(maxsize=50_000)
def _token_clues(form: str, tag: str) -> bytes:
    """The first two clues of each character in turn."""
    known = segmenter.in_dictionary
    tag_clue = _TAGS.index(tag) if tag in _TAGS else len(_TAGS)
    shape = (min(len(form), _LONGEST_TOKEN) - 1) * 3
    if len(form) > 4 * _LONGEST_TOKEN:  # a run of letters, whose parts aren't worth looking up
        return bytes([shape * 8, tag_clue]) * len(form)
    found: list[int] = []
    for cut in range(1, len(form) + 1):
        place = shape + (0 if cut == len(form) else min(cut, 2))
        found += place * 8 + known(form) * 4 + known(form[:cut]) * 2 + known(form[cut:]), tag_clue
    return bytes(found)
