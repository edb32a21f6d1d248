from hypothesis import given
from hypothesis import strategies as st

from ciyi.text.search import WordIndex, codes_of

letters = st.text("甲乙\0𠮷", min_size=1, max_size=4)


@given(st.lists(letters, unique=True), st.text("甲乙丙\0𠮷", max_size=30), letters)
def test_the_index_finds_what_a_plain_search_does(words, text, asked):
    index = WordIndex.of(words)
    found = zip(*(a.tolist() for a in index.occurrences(codes_of(f"{text}\n"))), strict=True)
    assert set(found) == {
        (start, start + len(word), number)
        for number, word in enumerate(words)
        for start in range(len(text))
        if text.startswith(word, start)
    }
    assert index.position(asked) == (words.index(asked) if asked in words else -1)
