import json
import subprocess
import sys
from dataclasses import dataclass

import openpyxl
import pytest

import ciyi
from ciyi.corpus.runs import run_view

TEXT = "园里的花都开了。\n他花了十块钱。\n"
FAST = {"encoder": "fast"}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "c").mkdir()
    (tmp_path / "c/a.txt").write_text(TEXT, encoding="utf-8")
    return tmp_path / "c"


@dataclass(frozen=True)
class Lengths:
    """Another view of the same lines."""

    def formats(self, input_format):
        return ["tsv", "xlsx"]

    def render(self, model, items, layout, is_first):
        rows = [[layout.place(item), str(len(item.text))] for item in items]
        return layout.table([["line", "length"]] * is_first + rows, is_first)


def test_the_python_call_writes_what_the_command_does(run, folder, tmp_path):
    ciyi.tag_corpus(folder, tmp_path / "out.csv", words="花", **FAST)
    run("tag", "-i", folder, "--words", "花", "--encoder", "fast", "-o", "command.csv")
    written = (tmp_path / "out.csv").read_text("utf-8")
    assert written == (tmp_path / "command.csv").read_text("utf-8")
    assert [row.split(",")[6] for row in written.splitlines()] == ["sense", "flower", "spend"]


def test_without_an_output_it_prints(capsys):
    ciyi.tag_corpus(text=TEXT, format="jsonl", **FAST)
    assert [json.loads(line)["line"] for line in capsys.readouterr().out.splitlines()] == [1, 2]


def test_another_view_gets_the_whole_run(corpus, tmp_path):
    for name in ("out.tsv", "out.xlsx"):
        run_view(Lengths(), corpus, tmp_path / name, FAST)
    rows = [tuple(line.split("\t")) for line in (tmp_path / "out.tsv").read_text().splitlines()]
    assert (len(rows), rows[0], rows[-1][0]) == (4001, ("line", "length"), "4000")
    assert list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values) == rows


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"format": "yaml"}, "The formats are"),
        ({"input_format": "yaml"}, "no input format"),
        ({"lexicon": [{"word": "花"}]}, "by path"),
        ({"text": "花"}, "Both"),
    ],
)
def test_a_bad_argument_is_told_why(folder, options, cause):
    with pytest.raises(ciyi.CiyiError, match=cause):
        ciyi.tag_corpus(folder, **options, **FAST)


def test_a_run_does_not_read_what_the_shell_is_writing_for_it(folder):
    command = [sys.executable, "-m", "ciyi", "tag", "-i", folder, "--encoder=fast", "-f", "jsonl"]
    with (folder / "z.txt").open("wb") as output:
        subprocess.run(command, stdout=output, check=True, timeout=60)
    assert len((folder / "z.txt").read_bytes().splitlines()) == 2


def test_earlier_results_in_a_folder_are_not_counted_as_text(run, folder, tmp_path, caplog):
    def lines_read(inputs):
        ciyi.tag_corpus(inputs, tmp_path / "read.jsonl", **FAST)
        return len((tmp_path / "read.jsonl").read_bytes().splitlines())

    for kind in ("txt", "jsonl", "tsv", "csv"):
        ciyi.tag_corpus(folder, tmp_path / f"tags.{kind}", **FAST)
    for name, *more in (["k.html"], ["k.txt"], ["k.csv"], ["s.tsv", "--sample", 1]):
        run("concordance", "花", "-i", folder, "--encoder", "fast", "-o", name, *more)
    for path in filter(lambda path: path.is_file(), list(tmp_path.iterdir())):
        path.rename(folder / path.name)  # the ledger no longer knows them
    for _ in range(2):
        ciyi.tag_corpus(folder, folder / "tags.xlsx", **FAST)
    assert lines_read(folder) == 2
    assert "own results" in caplog.text
    assert lines_read([folder / "a.txt", folder / "tags.jsonl"]) == 4


def test_a_folder_of_nothing_but_results_is_read(folder, tmp_path, capsys):
    ciyi.tag_corpus(folder, tmp_path / "tagged/a.jsonl", **FAST)
    ciyi.tag_corpus(tmp_path / "tagged", **FAST)
    assert len(capsys.readouterr().out.splitlines()) == 2
