"""The built-in model on plain sentences, which are model-written and model-labelled."""

from pathlib import Path

import pytest

import ciyi

ROWS = Path(__file__).with_name("plain_sentences.tsv").read_text("utf-8").splitlines()[1:]


@pytest.mark.parametrize(("encoder", "floor"), [("base", 0.95), ("fast", 0.93)])
def test_marked_words_are_found_in_raw_text_with_the_right_sense(encoder, floor):
    senses, marked = zip(*(row.split("\t") for row in ROWS), strict=True)
    texts = [text.replace("【", "").replace("】", "") for text in marked]
    tagged = ciyi.load(encoder=encoder).tag_many(texts)
    missed = [
        text
        for sense, text, words in zip(senses, marked, tagged, strict=True)
        if (text.index("【"), text.index("】") - 1, sense)
        not in [(word.start, word.end, word.sense) for word in words]
    ]
    assert 1 - len(missed) / len(ROWS) >= floor, missed
