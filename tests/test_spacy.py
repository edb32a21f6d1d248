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
