import pytest

from ciyi import CiyiError
from recipes.wordlist.check import problems
from recipes.wordlist.file_drafts import file_drafts
from recipes.wordlist.files import read_lexicon

HEADER = "word\tsense\tpos\tpinyin\tgloss\ten\tshare\tsplits\ttraditional\texamples\n"
SPLIT = "别【赌】这口【气】。|她跟谁【赌】的【气】？"


def draft(path, word="赌气", splits="赌/气", traditional="賭氣", examples=SPLIT):
    row = (
        f"{word}\tsulk\tVERB\tdǔqì\t因不满而任性\tsulk\t100\t{splits}\t{traditional}\t{examples}\n"
    )
    path.parent.mkdir(exist_ok=True)
    path.write_text(HEADER + row, encoding="utf-8")
    return path


def test_a_separable_word_may_have_one_sense(tmp_path):
    assert list(problems([draft(tmp_path / "draft.tsv")])) == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"splits": ""}, "splits doesn't list"),
        ({"splits": "赌气/"}, "where it comes apart"),
        ({"traditional": "麵"}, "traditional spelling"),
        ({"examples": "别【赌】这口【气】。|他在【赌气】。"}, "2 examples in which it is split"),
        ({"word": "花", "splits": "", "examples": ""}, "is released"),
    ],
)
def test_the_check_names_what_is_wrong(tmp_path, change, cause):
    assert cause in "\n".join(problems([draft(tmp_path / "draft.tsv", **change)]))


def test_a_draft_is_filed_whole_and_then_deleted(tmp_path):
    draft(tmp_path / "lexicon/a.tsv", examples="")
    new = draft(tmp_path / "draft.tsv")
    written = read_lexicon([new])
    file_drafts([new], tmp_path / "lexicon")
    assert read_lexicon([tmp_path / "lexicon"]) == written
    assert not new.exists()


def test_a_filing_that_would_lose_something_changes_nothing(tmp_path):
    filed = draft(tmp_path / "lexicon/a.tsv", examples="")
    refused = {
        "filed already": [filed],
        "drops the released": [draft(tmp_path / "1.tsv", "花", "", "", "")],
        "also in": [draft(tmp_path / "2.tsv"), draft(tmp_path / "3.tsv")],
    }
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.tsv")}
    for cause, drafts in refused.items():
        with pytest.raises(CiyiError, match=cause):
            file_drafts(drafts, filed.parent)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.tsv")} == before
