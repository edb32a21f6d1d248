import csv
import io
import json

import conllu
import pytest

import ciyi
from ciyi.corpus.conllu import read_sentences, sentence_text
from ciyi.corpus.items import Item
from ciyi.formats.aligned import width
from ciyi.records import Choice, Meaning

TEXT = "他打电话问了3次护照的事。"


@pytest.fixture
def printed(capsys):
    def printed(*inputs, **options):
        ciyi.tag_corpus(*inputs, encoder="fast", **options)
        return capsys.readouterr().out

    return printed


@pytest.fixture
def dictionary(tmp_path):
    path = tmp_path / "mine.u8"
    path.write_text(f"護照 护照 [hu4 zhao4] /a=b|{'papers ' * 40}/\n", encoding="utf-8")
    return path


def test_the_terminal_table_clips_long_meanings(printed, dictionary):
    rows = printed(text=TEXT, all_words=True, dictionary=dictionary).splitlines()
    (passport,) = (row for row in rows if row.startswith("护照"))
    assert passport.split()[2:4] == ["(dictionary)", "hùzhào"]
    assert passport.endswith("…")
    assert max(map(width, rows)) < 120


def test_tables_have_the_fields_of_jsonl(printed):
    words = json.loads(printed(text=TEXT, all_words=True, format="jsonl"))["words"]
    table = printed(text=TEXT, all_words=True, format="csv").removeprefix("\ufeff")
    for word, row in zip(words, csv.DictReader(io.StringIO(table)), strict=True):
        assert json.loads(row["within"] or "null") == word.get("within")
        assert all(row[name] == (word[name] or "") for name in ("pinyin", "en", "source", "pos"))
    assert words[1]["within"]["word"] == "打电话"


def test_conllu_describes_the_words_that_tag_lists(printed):
    (full,) = conllu.parse(printed(text="他打電話問了3次護照。", all_words=True, format="conllu"))
    token = {token["lemma"]: token for token in full}
    assert [token[lemma]["upos"] for lemma in ("打", "3", "。")] == ["VERB", "NUM", "PUNCT"]
    assert token["打"]["misc"]["Within"] == "打电话"
    assert token["护照"]["misc"] == {
        "SpaceAfter": "No",
        "Pinyin": "hùzhào",
        "English": "passport",
        "MeaningSource": "dictionary",
    }
    (few,) = conllu.parse(printed(text=full.metadata["text"], words="打", format="conllu"))
    assert [t["lemma"] for t in few] == [t["lemma"] for t in full]
    assert [t["form"] for t in few if "English" in t["misc"]] == ["打"]


def test_conllu_links_the_parts_of_a_split_word():
    sense = ciyi.Sense("吃醋", "jealous", pos="动 宾")
    meaning = Meaning("chīcù", "a=b|c", "lexicon", sense.pos)
    parts, text = ((0, 1), (3, 4)), "吃，，醋"
    words = [
        ciyi.Word(a, b, text[a:b], "吃醋", (Choice(sense, 1),), 0, meaning, parts=parts)
        for a, b in parts
    ]
    (sentence,) = conllu.parse(sentence_text(Item("", 1, text), words, "1"))
    for token in sentence[0], sentence[2]:
        assert (token["lemma"], token["upos"], token["xpos"]) == ("吃醋", "_", "动_宾")
        assert (token["misc"]["Parts"], token["misc"]["English"]) == ("1,3", "a%3Db%7Cc")


@pytest.mark.parametrize("options", [{}, {"words": "我"}, {"all_words": True}])
def test_conllu_links_a_split_word_that_is_listed_or_not(printed, options):
    (sentence,) = conllu.parse(printed(text="这个忙我帮不了。", format="conllu", **options))
    parts = [token for token in sentence if token["lemma"] == "帮忙"]
    assert [token["form"] for token in parts] == ["忙", "帮"]
    assert [token["misc"]["Parts"] for token in parts] == [
        "{},{}".format(*(t["id"] for t in parts))
    ] * 2


def test_a_treebank_keeps_what_is_its_own(printed, tmp_path):
    lines = ["1\t护照\tL\tX\t_\t_\t0\troot\t_\t_", "2\t蜡烛\t_\t_\t_\t_\t1\tdep\t_\tPinyin=mine"]
    (source := tmp_path / "a.conllu").write_text("\n".join(lines) + "\n\n", encoding="utf-8")
    assert printed(source, words="花").splitlines()[:2] == lines
    first, second, _ = (full := printed(source, all_words=True)).splitlines()
    assert first.startswith(lines[0].removesuffix("_")) and "English=passport" in first
    assert second == lines[1]
    assert next(read_sentences("", full.splitlines())).text == "护照 蜡烛"
    source.write_text(full, encoding="utf-8")
    assert printed(source, all_words=True) == full


def test_the_dictionary_is_part_of_a_runs_fingerprint(dictionary):
    from ciyi.corpus.model_source import ModelSource, differences

    def source():
        return ModelSource.of(None, [], "fast", None, dictionary=dictionary)

    before = source().fingerprint()
    source().load()
    dictionary.write_text("護照 护照 [hu4 zhao4] /papers/\n", encoding="utf-8")
    assert differences(before, source().fingerprint()) == "dictionary"
    assert source().load().look_up("护照")[0].meanings == ("papers",)


def test_the_dictionary_is_never_the_output(dictionary):
    with pytest.raises(ciyi.CiyiError, match="also an input"):
        ciyi.tag_corpus(None, dictionary, text=TEXT, dictionary=dictionary, force=True)
