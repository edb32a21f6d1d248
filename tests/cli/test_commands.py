import csv
import json
import subprocess
import sys

import openpyxl
import pytest

SENTENCES = """备注,句子,sense
=1+1,【杜鹃】在枝头啼叫,bird
007,满山的【杜鹃】都开了,flower
NA,【喜鹊】来了,bird
"""
FAST = "--encoder=fast"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def records(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def sentences(tmp_path):
    (tmp_path / "in.csv").write_text(SENTENCES, encoding="gbk")
    return "in.csv"


def test_tag_shows_a_table(run):
    rows = [
        line.split()
        for line in run("tag", "她花了十块买盆花。", "--words", "花", FAST).stdout.splitlines()
    ]
    assert [row[:2] for row in rows] == [["花", "1–2"], ["花", "7–8"]]
    assert rows[0][2] != rows[1][2]


def test_tag_writes_a_record_for_every_line(run):
    lines = ["", "English", "樹上的蘋果熟了\u2028好", "！"]
    found = records(run("tag", "--format", "jsonl", FAST, stdin="\n".join(lines) + "\n").stdout)
    assert [(record["line"], record["text"]) for record in found] == list(enumerate(lines, 1))
    assert [bool(record["words"]) for record in found] == [False, False, True, False]
    (apple,) = (word for word in found[2]["words"] if word["word"] == "苹果")
    assert " ".join(apple) == "start end text word sense pinyin gloss en confidence source pos"
    assert (apple["start"], apple["end"], apple["text"]) == (3, 5, "蘋果")


def test_tag_answers_each_line_before_the_next_arrives(fast_folder):
    command = [sys.executable, "-m", "ciyi", "tag", "-f", "jsonl", "-m", fast_folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for number in (1, 2):
            process.stdin.write("杜鹃在叫\n".encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["line"] == number


def test_a_closed_pipe_is_a_quiet_exit(tmp_path, fast_folder):
    (tmp_path / "long.txt").write_text("no words here\n" * 50_000)
    command = [
        sys.executable,
        "-m",
        "ciyi",
        "tag",
        "-i",
        "long.txt",
        "-f",
        "jsonl",
        "-m",
        fast_folder,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("env", [ASCII_LOCALE, {"PYTHONIOENCODING": "gbk"}])
def test_machine_formats_are_utf8_in_any_locale(run, fast_folder, env):
    output = run("tag", "𠮷说杜鹃在叫", "-f", "tsv", "-m", fast_folder, env=env).stdout
    assert output.splitlines()[1].split("\t")[:6] == ["1", "2", "4", "杜鹃", "杜鹃", "bird"]


def test_a_bad_line_leaves_the_earlier_output_file(run, tmp_path, fast_folder):
    (tmp_path / "out.tsv").write_text("earlier")
    run("tag", "-o", "out.tsv", "--force", "-m", fast_folder, stdin=b"ok\n\xff\n", status=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_markup_and_escapes_stay_text_in_a_table(run, tmp_path):
    (tmp_path / "a.csv").write_text(
        "word,sense,gloss\n鹃鸟,[bold]a,\x1b[2J<b>鸟\n", encoding="utf-8"
    )
    shown = run("senses", "鹃鸟", "--lexicon", "a.csv", FAST).stdout
    assert "[bold]a" in shown
    assert "\\x1b[2J<b>鸟" in shown


def test_senses_as_tsv_go_back_in_as_a_lexicon(run):
    run("senses", "蘋果", "-o", "mine.tsv")
    command = ("tag", "苹果又涨价了。", "-f", "jsonl", FAST)
    assert run(*command, "--lexicon", "mine.tsv").stdout == run(*command).stdout


def test_train_reports_what_to_label(run, glossary):
    report = run("train", glossary, "-o", "model", FAST).stdout
    assert "Cross-validated accuracy" in report
    assert "bird (3), flower (3)" in report
    assert "电梯" in report


def test_predict_returns_the_users_table(run, tmp_path, sentences, fast_folder):
    done = run("predict", sentences, "-m", fast_folder, "-o", "out.xlsx")
    assert "喜鹊 (1)" in done.stderr
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)
    assert [list(row[:3]) for row in rows] == list(csv.reader(SENTENCES.splitlines()))
    assert [row[3] for row in rows] == ["predicted_sense", "bird", "flower", None]


def test_predict_can_put_the_least_certain_first(run, sentences, fast_folder):
    command = ("predict", sentences, "-m", fast_folder, "-f", "jsonl")
    found = records(run(*command).stdout)
    assert found[2] == {"id": "3", "word": "喜鹊", "sense": None, "confidence": None, "ranking": []}
    expected = [*sorted(found[:2], key=lambda record: record["confidence"]), found[2]]
    assert records(run(*command, "--uncertain-first").stdout) == expected


def test_evaluate_scores_a_model_and_its_key_alike(run, sentences, fast_folder):
    run("predict", sentences, "-m", fast_folder, "-o", "ours.key")
    of_model = json.loads(run("evaluate", sentences, "-m", fast_folder, "-f", "json").stdout)
    assert (of_model["micro"], of_model["macro"]) == (2 / 3, 1 / 2)
    shown = run("evaluate", sentences, "--predictions", "ours.key", "--against", "ours.key").stdout
    assert "66.7%" in shown
    assert "p = 1" in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tag", "-i", "nowhere.txt"], "does not exist"),
        (["tag", "花", "-m", "nowhere"], "no model at"),
        (["tag", "花", "--words", "no-such-list.txt"], "names no file"),
        (["senses", "不存在的词"], "no entry"),
        (["predict", "in.csv", "-o", "in.csv"], "also an input"),
        (["train", "in.csv", "-o", "in.csv"], "is a file"),
        (["train", "in.csv", "-o", "model", "--method", "magic"], "no method"),
        (["evaluate", "in.csv", "--encoding", "utf-8"], "--encoding"),
    ],
)
def test_a_mistake_is_one_line(run, sentences, arguments, cause):
    (line,) = run(*arguments, status=1).stderr.splitlines()
    assert cause in line


def test_output_never_goes_into_a_model_or_under_a_false_ending(run, fast_folder):
    inside = fast_folder / "model.json"
    assert "inside a model" in run("senses", "花", "-o", inside, status=1).stderr
    assert "Change its ending" in run("tag", "买花", "-o", "a.jsonl.gz", status=1).stderr


def test_senses_shows_the_known_words_and_notes_the_rest(run):
    done = run("senses", "没有这个词", "花", FAST)
    assert "flower" in done.stdout
    assert "no entry for 没有这个词" in done.stderr


def test_arguments_arrive_as_typed_on_windows(tmp_path):
    program = """
import os, sys, types, typer.core, ciyi.cli
typer.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
ciyi.cli.main()
"""
    command = [sys.executable, "-c", program, "tag", "花了$PATH元", "-f", "jsonl", FAST]
    assert json.loads(subprocess.check_output(command))["text"] == "花了$PATH元"


def test_senses_shows_the_dictionarys_entries_with_their_credit(run, tmp_path):
    (tmp_path / "mine.u8").write_text("星瀾 星澜 [xing1 lan2] /starlit waves/\n", encoding="utf-8")
    arguments = ("senses", "星瀾", "花", FAST, "--dictionary", "mine.u8")
    shown = run(*arguments).stdout
    assert all(part in shown for part in ("xīnglán", "starlit waves", "flower", "CC-CEDICT"))
    assert {row["word"] for row in records(run(*arguments, "-f", "jsonl").stdout)} == {"花"}
