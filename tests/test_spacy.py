import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

TEXTS = ["杜鹃在枝头啼叫。", "", "😀 满山的杜鹃都开了。"]


def senses(doc):
    return [(span.text, span.label_) for span in doc.spans["senses"]]


@pytest.fixture
def nlp(fast_folder):
    nlp = spacy.blank("zh")
    nlp.add_pipe("ciyi", config={"model": str(fast_folder)})
    return nlp


def test_characters_get_their_words_sense(nlp):
    docs = list(nlp.pipe(TEXTS))
    assert [senses(doc) for doc in docs] == [[("杜鹃", "bird")], [], [("杜鹃", "flower")]]
    assert [token._.sense for token in docs[0][:3]] == ["bird", "bird", None]


def test_a_span_grows_to_a_word_tokenizers_token(nlp):
    doc = nlp(Doc(nlp.vocab, ["满山", "的杜鹃", "都", "开了"], [False] * 4))
    assert senses(doc) == [("的杜鹃", "flower")]
    assert doc.spans["senses"].attrs["words"][0]["start"] == 3


def test_senses_survive_a_docbin(nlp):
    stored = DocBin(docs=[nlp(TEXTS[0])]).to_bytes()
    (doc,) = DocBin().from_bytes(stored).get_docs(spacy.blank("zh").vocab)
    assert (doc[0]._.sense, senses(doc)) == ("bird", [("杜鹃", "bird")])


def test_a_saved_pipeline_carries_the_users_model(fast_folder, tmp_path):
    shutil.copytree(fast_folder, tmp_path / "model")
    nlp = spacy.blank("zh")
    nlp.add_pipe("ciyi", config={"model": str(tmp_path / "model")})
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "model").rename(tmp_path / "moved")
    assert senses(spacy.load(tmp_path / "pipeline")(TEXTS[0])) == [("杜鹃", "bird")]


def test_it_is_found_by_entry_point_and_imports_nothing_heavy():
    program = "import spacy, sys; spacy.blank('zh').add_pipe('ciyi'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "ciyi.spacy" in modules
    assert not {"onnxruntime", "rjieba", "opencc", "ciyi.model"} & set(modules)


def merged(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:6])
    return doc


def test_senses_stay_on_their_words_when_tokens_merge(nlp):
    text = "南京玄武湖边的杜鹃都开了，杜鹃在枝头啼叫。"
    expected = senses(nlp(text))
    assert len(expected) == 2
    assert senses(merged(nlp(text))) == senses(merged(nlp(text)).copy()) == expected
    (stored,) = DocBin(docs=[merged(nlp(text))]).get_docs(nlp.vocab)
    assert senses(stored) == expected
    (loaded,) = DocBin(docs=[nlp(text)]).get_docs(nlp.vocab)
    for doc in merged(nlp(text)), merged(loaded):
        assert "".join(token.text for token in doc if token._.sense) == "杜鹃杜鹃"


def test_a_pipeline_as_bytes_carries_the_users_lexicon(glossary, tmp_path):
    lexicon = shutil.copy(glossary, tmp_path)
    nlp = spacy.blank("zh")
    nlp.add_pipe("ciyi", config={"lexicon": str(lexicon), "encoder": "fast", "words": ["杜鹃"]})
    data = nlp.to_bytes()
    Path(lexicon).unlink()
    restored = spacy.util.load_model_from_config(nlp.config).from_bytes(data)
    assert senses(restored(TEXTS[0])) == [("杜鹃", "bird")]
    assert senses(pickle.loads(pickle.dumps(restored))(TEXTS[0])) == [("杜鹃", "bird")]


def test_all_words_come_from_the_pipelines_dictionary(fast_folder, tmp_path):
    (mine := tmp_path / "mine.u8").write_text("公園 公园 [gong1 yuan2] /gardens/\n", "utf-8")
    nlp = spacy.blank("zh")
    config = {"model": str(fast_folder), "dictionary": str(mine), "all_words": True}
    nlp.add_pipe("ciyi", config=config)
    nlp.to_disk(tmp_path / "pipeline")
    doc = spacy.load(tmp_path / "pipeline")(Doc(nlp.vocab, ["公园的杜鹃", "都开了"], [False] * 2))
    (doc,) = DocBin(docs=[doc]).get_docs(nlp.vocab)
    words = doc.spans["senses"].attrs["words"]
    assert "".join(word["text"] for word in words) == doc.text
    assert (words[0]["en"], words[0]["source"]) == ("gardens", "dictionary")
    assert [token._.sense for token in doc] == [words[2]["sense"], None]
    assert words[2]["sense"] in {"bird", "flower"}


def test_each_part_of_a_split_word_is_a_span():
    from ciyi.records import Choice, Sense, Word
    from ciyi.spacy import _annotate

    doc, parts = spacy.blank("zh")("吃他的醋"), ((0, 1), (3, 4))
    ranking = (Choice(Sense("吃醋", "jealous"), 1),)
    _annotate(doc, [Word(a, b, doc.text[a:b], "吃醋", ranking, parts=parts) for a, b in parts])
    assert [(span.text, span.kb_id_) for span in doc.spans["senses"]] == [
        ("吃", "吃醋"),
        ("醋", "吃醋"),
    ]
    assert [token._.sense for token in doc] == ["jealous", None, None, "jealous"]
    assert doc.spans["senses"].attrs["words"][1]["parts"] == [[0, 1], [3, 4]]
