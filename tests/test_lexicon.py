import hashlib
import json

import pytest

import ciyi
from ciyi.formats.rows import lexicon_rows
from ciyi.methods.contextual import ENCODERS, built_in_folder
from recipes.fitting.data import read_written
from recipes.labelling.store import LABELS
from recipes.steps import learned_from
from recipes.wordlist.check import problems
from recipes.wordlist.files import LEXICON, lexicon_files, read_lexicon, released_slugs

RECOMPILE = "run: python -m recipes CHECKOUTS WORK --install"


def test_every_file_passes_the_checks():
    assert list(problems(lexicon_files())) == []


def test_the_checks_catch_a_bad_entry(tmp_path):
    rows = "word\tsense\tpos\tpinyin\tgloss\ten\tshare\texamples\n"
    rows += "花\tFlower\tN\thuà\t花朵\tflower\t60\t买【花】\n"
    rows += "花\tspend\tVERB\thuā\t用掉\tspend\t9\t买【花】\n"
    (tmp_path / "draft.tsv").write_text(rows, encoding="utf-8")
    found = "\n".join(problems([tmp_path / "draft.tsv"]))
    for cause in (
        "slug",
        "tag",
        "readings",
        "without the headword",
        "sum",
        "6 examples",
        "repeated",
    ):
        assert cause in found


@pytest.mark.parametrize("encoder", ENCODERS)
def test_the_built_in_model_is_made_from_these_files(encoder):
    folder = built_in_folder(encoder)
    manifest = json.loads((folder / "model.json").read_bytes())
    assert manifest["made_from"] == learned_from(LEXICON, LABELS), RECOMPILE
    assert manifest["settings"] == ciyi.load(encoder=encoder).method.settings(), RECOMPILE
    for name, digest in manifest["sha256"].items():
        path = folder / name if (folder / name).exists() else folder.parent / name
        assert hashlib.sha256(path.read_bytes()).hexdigest() == digest, RECOMPILE


@pytest.mark.parametrize("encoder", ENCODERS)
def test_a_word_with_no_labels_has_the_head_that_train_makes(encoder):
    built_in = ciyi.load(encoder=encoder)
    tables = [*LABELS.glob("uses/*.tsv"), *LABELS.glob("written/*.tsv")]
    labelled = {row["word"] for row in read_written(tables)}
    words = sorted(built_in.ambiguous - labelled)[:12]
    senses = [sense for word in words for sense in built_in.senses(word)]
    header, *rows = lexicon_rows(senses)
    trained = ciyi.train([dict(zip(header, row, strict=True)) for row in rows], encoder=encoder)
    # Without its context a word's sense is open, so the prior shows as well as the weights.
    uses = [f"我们来说说【{word}】" for word in words] + [sense.examples[0] for sense in senses]
    assert len(words) == 12
    for ours, theirs in zip(built_in.predict(uses), trained.predict(uses), strict=True):
        # With room for another CPU's rounding.
        assert dict(ours.ranking) == pytest.approx(dict(theirs.ranking), abs=0.06), RECOMPILE


def test_every_released_word_is_in_and_the_commonest_have_ten_examples(fast):
    assert [word for word in released_slugs() if not fast.senses(word)] == []
    commonest = [word for word in fast.ambiguous if (fast.rank(word) or 999) <= 300]
    written = read_lexicon([LEXICON, LEXICON / "drafts"])  # a draft waits for the next build
    senses = [sense for word in [*commonest, *"打搞弄"] for sense in written[word]]
    assert [(sense.word, sense.sense) for sense in senses if len(sense.examples) < 10] == []
