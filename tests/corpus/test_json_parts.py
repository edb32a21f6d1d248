from hypothesis import given
from hypothesis import strategies as st

from ciyi.corpus.rendering import json_parts
from ciyi.formats.writers import json_bytes, tag_record
from ciyi.records import Choice, Meaning, Phrase, Sense, Word

PIECES = st.sampled_from(['a": 0', "%", "%r", "\\", "花", "\u2028", "\ud800"])
TEXT = st.lists(PIECES, max_size=5).map("".join)
MAYBE, PLACE, CHANCE = st.none() | TEXT, st.integers(0, 10**6), st.floats(0, 1)
CHOICE = st.builds(Choice, st.builds(Sense, TEXT, TEXT, TEXT), CHANCE)
WORD = st.builds(
    Word,
    PLACE,
    PLACE,
    TEXT,
    TEXT,
    st.lists(CHOICE, max_size=2).map(tuple),
    CHANCE,
    st.builds(Meaning, MAYBE, MAYBE, MAYBE, MAYBE),
    CHANCE,
    st.sampled_from([None, None, Phrase("打电话", 0, 3, "dǎdiànhuà", "to phone")]),
    st.sampled_from([(), (), ((0, 1), (3, 4))]),
)


@given(st.lists(WORD, max_size=3), st.booleans())
def test_json_made_in_parts_is_the_whole_records(words, with_ranking):
    parts = json_parts(tag_record(1, "花", []), words, with_ranking)
    assert b"".join(parts) == json_bytes(tag_record(1, "花", words, with_ranking))
