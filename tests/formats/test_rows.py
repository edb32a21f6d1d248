import numpy as np
import pandas as pd
import pytest

from ciyi import CiyiError, Sense
from ciyi.formats.rows import lexicon_rows
from ciyi.formats.sources import read_dataset, read_instances, texts_of


def lexicon(*shares):
    rows = [{"word": "花", "gloss": f"义{n}", "share": share} for n, share in enumerate(shares)]
    return read_dataset([rows]).senses


@pytest.mark.parametrize(
    ("given", "held"),
    [
        (["0.2%", ""], [0.2, None]),
        ([99.5, 0.5], [99.5, 0.5]),
        ([0.93, 0.07], [93, 7]),
        (["60％", None, 0.3], [60, None, 0.3]),
    ],
)
def test_shares_are_held_as_percentages(given, held):
    assert [sense.share for sense in lexicon(*given)] == held


def test_a_lone_fraction_is_ambiguous():
    with pytest.raises(CiyiError, match=r"Write 0\.2% or 20%"):
        lexicon(0.2, None)


def test_a_lexicon_reads_back_as_it_was_written():
    senses = [
        Sense("理发", "a", "剪头发", share=0.2, examples=("【理】个【发】",), splits="理/发"),
        Sense("理发", "b", "别的", traditional="理髮"),
    ]
    header, *rows = lexicon_rows(senses)
    assert header[-4:] == ("share", "splits", "traditional", "examples")
    assert read_dataset([[dict(zip(header, row, strict=True)) for row in rows]]).senses == senses


def test_a_table_of_words_and_pinyin_sets_readings():
    rows = [{"词": "六安", "拼音": "lù ān"}]
    dataset = read_dataset([rows])
    assert (dataset.readings, dataset.senses) == ({"六安": "lù ān"}, [])
    with pytest.raises(CiyiError, match="row 2: 六安 is read both as"):
        read_dataset([[*rows, {"词": "六安", "拼音": "liù ān"}]])


@pytest.mark.parametrize("parts", ["[[1, 2], [4, 5]]", [[1, 2], [4, 5]], ((1, 2), (4, 5))])
def test_a_split_word_is_given_by_its_parts(parts):
    (instance,) = read_instances([{"text": "他理了个发", "parts": parts}])[1]
    assert (instance.word, instance.parts) == ("理发", ((1, 2), (4, 5)))


def test_parts_that_are_not_offsets_are_refused():
    with pytest.raises(CiyiError, match="row 1: parts is"):
        read_instances([{"text": "他理了个发", "parts": [1, 2]}])


@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT])
def test_a_missing_value_is_empty(missing):
    rows = [{"text": "买【花】", "word": missing, "sense": missing}, {"text": missing}]
    for source in (rows, pd.DataFrame(rows)):
        (instance,) = read_dataset([source]).instances
        assert (instance.word, instance.senses) == ("花", ())
        assert list(texts_of(pd.DataFrame(source))) == ["买【花】", ""]


def test_a_series_is_a_source_and_an_array_lists_senses():
    assert read_instances(pd.Series(["买【花】"], index=[9]))[1][0].text == "买花"
    frame = pd.DataFrame({"text": ["买【花】"], "sense": [np.array(["a", "b"])]})
    assert read_instances(frame)[1][0].senses == ("a", "b")


@pytest.mark.parametrize("texts", [pd.DataFrame({"body": ["花"]}), "花", {"text": "花"}, [5], 5])
def test_what_is_not_several_texts_is_refused(texts):
    with pytest.raises(CiyiError):
        list(texts_of(texts))
