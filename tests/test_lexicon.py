import numpy as np
import pytest

import ciyi
from ciyi.formats.rows import lexicon_rows
from ciyi.methods.contextual import ENCODERS
from recipes.wordlist.check import problems
from recipes.wordlist.files import lexicon_files, released_slugs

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
def test_the_built_in_model_is_what_train_makes_of_the_lexicon(encoder):
    built_in = ciyi.load(encoder=encoder)
    header, *rows = lexicon_rows(built_in.senses("粉丝"))
    trained = ciyi.train([dict(zip(header, row, strict=True)) for row in rows], encoder=encoder)
    ours, theirs = (model.entries["粉丝"].head for model in (built_in, trained))
    for part in ("weights", "weights_steps"):  # with room for another CPU's rounding
        assert np.abs(ours[part] - theirs[part]).max() <= 0.08 * np.abs(ours[part]).max(), RECOMPILE


def test_every_released_word_is_in_and_the_commonest_have_ten_examples(fast):
    assert [word for word in released_slugs() if not fast.senses(word)] == []
    commonest = [word for word in released_slugs() if (fast.rank(word) or 999) <= 25]
    senses = [s for word in [*commonest, *"打搞弄"] for s in fast.senses(word) if s.examples]
    released = [s for s in senses if s.sense in released_slugs()[s.word]]
    assert len(released) > 80
    assert [(s.word, s.sense) for s in released if len(s.examples) < 10] == []
