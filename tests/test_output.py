"""What -o may replace, and what it may be called."""

import os
import stat
import subprocess
import sys
from importlib import import_module
from inspect import signature

import pytest

from ciyi import CiyiError, cli
from ciyi.output import Destination

FORMATS = ["table", "jsonl", "tsv", "csv"]
FAST = "--encoder fast"
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell or file modes")


@pytest.fixture(autouse=True)
def own_ledger(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("CIYI_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def shell(tmp_path):
    def shell(line, status=0):
        line = line.replace("ciyi ", f'"{sys.executable}" -m ciyi ')
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8", "timeout": 60}
        done = subprocess.run(line, shell=True, stdin=subprocess.DEVNULL, **options)
        assert done.returncode == status, done.stderr
        return done

    return shell


def write(path, text, force=False):
    Destination(path, None, FORMATS, [], force).write([text])


def test_its_own_output_is_replaced_until_someone_edits_it(tmp_path):
    path = tmp_path / "out.tsv"
    write(path, "first")
    write(path, "again")
    before = path.stat()
    path.write_text("mine!")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(CiyiError, match="--force"):
        write(path, "third")
    assert path.read_text() == "mine!"
    write(path, "third", force=True)
    write(path, "fourth")
    assert path.read_text() == "fourth"


def test_a_file_from_elsewhere_is_kept_unless_it_is_empty(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(CiyiError, match="--force"):
        write(tmp_path / "notes.txt", "new")
    (tmp_path / "made.txt").touch()
    write(tmp_path / "made.txt", "new")
    assert (tmp_path / "made.txt").read_text() == "new"


def test_an_edit_made_during_the_work_is_kept(tmp_path):
    def blocks():
        (tmp_path / "out.tsv").write_text("mine")
        yield "new"

    with pytest.raises(CiyiError, match="--force"):
        Destination(tmp_path / "out.tsv", None, FORMATS, []).write(blocks())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_cache_that_cannot_be_written_costs_no_result(tmp_path, monkeypatch):
    (tmp_path / "cache").write_text("not a folder")
    monkeypatch.setenv("CIYI_CACHE_DIR", str(tmp_path / "cache"))
    write(tmp_path / "out.tsv", "new")
    assert (tmp_path / "out.tsv").read_text() == "new"


@pytest.mark.parametrize("name", sorted({*cli._COMMANDS} - {"train"}))  # a model has its own rule
def test_every_command_that_writes_takes_force(name):
    parameters = signature(getattr(import_module(f"ciyi.cli.{name}"), name)).parameters
    assert ("force" in parameters) == ("output" in parameters)


@pytest.mark.parametrize(
    "command", [["senses", "花"], ["concordance", "花", "-i", "in.txt", "--sample", 2]]
)
def test_a_filled_in_table_is_replaced_only_by_force(run, tmp_path, command):
    (tmp_path / "in.txt").write_text("园里的花都开了。\n他花了十块钱。\n", encoding="utf-8")
    command, path = [*command, *FAST.split(), "-o", "s.csv"], tmp_path / "s.csv"
    run(*command)
    fresh = path.read_bytes()
    path.write_bytes(edited := fresh + b"my label\r\n")
    assert "--force" in run(*command, status=1).stderr
    assert path.read_bytes() == edited
    run(*command, "--force")
    assert path.read_bytes() == fresh


@posix
@pytest.mark.parametrize("redirection", ["--force -o n.txt < n.txt", "-i n.txt >> n.txt"])
def test_the_input_is_never_written_to(shell, tmp_path, redirection):
    (tmp_path / "n.txt").write_text("花开了\n", encoding="utf-8")
    assert "also an input" in shell(f"ciyi tag {FAST} {redirection}", status=1).stderr
    assert (tmp_path / "n.txt").read_text("utf-8") == "花开了\n"


@posix
@pytest.mark.parametrize(("name", "number"), [("stdout", 1), ("stderr", 2), ("fd/3", 3)])
def test_a_file_that_the_shell_opened_is_appended_to(shell, tmp_path, name, number):
    (tmp_path / "log").write_text("earlier\n")
    (tmp_path / "in.txt").write_text("园里的花都开了\n", encoding="utf-8")
    shell(f"ciyi tag -i in.txt {FAST} -o /dev/{name} {number}>> log")
    log = (tmp_path / "log").read_text("utf-8")
    assert log.startswith("earlier\n")
    assert "flower" in log


@posix
@pytest.mark.parametrize("rest", ["<&-", "花开了 >&-"])
def test_a_closed_stream_is_one_line(shell, rest):
    (line,) = shell(f"ciyi tag {FAST} -f jsonl {rest}", status=1).stderr.splitlines()
    assert "is closed" in line


@posix
def test_a_closed_stream_that_is_not_needed_does_no_harm(shell, tmp_path):
    shell(f"ciyi senses 花 没有这个词 {FAST} -o s.tsv <&- >&- 2>&-")
    assert (tmp_path / "s.tsv").read_text("utf-8").startswith("word\t")


@posix
def test_a_draft_is_as_private_as_the_file_that_it_replaces(tmp_path):
    path = tmp_path / "out.tsv"
    path.touch(0o600)
    with Destination(path, None, FORMATS, []).draft() as draft:
        draft.write_text("new")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("name", ["x.html", "x.SRT", "x.pdf", "x.docx", "x.conllu", "new/"])
def test_a_name_that_promises_another_format_is_told_the_formats(name):
    with pytest.raises(CiyiError, match="table, jsonl, tsv, csv"):
        Destination(name, None, FORMATS, [])


@pytest.mark.parametrize(
    ("name", "asked", "chosen"),
    [("x.txt", None, "table"), ("x.2024", None, "table"), ("x.json", None, "jsonl"),
     ("x.md", "tsv", "tsv")],
)  # fmt: skip
def test_other_names_take_their_format(tmp_path, name, asked, chosen):
    assert Destination(tmp_path / name, asked, FORMATS, []).format == chosen
