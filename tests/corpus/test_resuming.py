import subprocess
import sys

import pytest


@pytest.fixture
def killed(under_way, command, tmp_path):
    process = under_way(*command)
    process.kill()
    process.wait()
    assert not (tmp_path / "out.tsv").exists()


def test_a_killed_run_resumes_to_the_same_bytes(killed, run, command, unbroken, tmp_path):
    with (tmp_path / "out.tsv.partial/output").open("ab") as file:
        file.write(b"half a chunk")
    assert "Resuming" in run(*command).stderr
    assert (tmp_path / "out.tsv").read_bytes() == unbroken()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus.txt", "out.tsv"]


def test_a_changed_option_starts_afresh(killed, run, command, unbroken, tmp_path):
    assert "afresh" in run(*command, "--min-confidence", "1").stderr
    assert (tmp_path / "out.tsv").read_bytes() == unbroken("--min-confidence", "1")


def test_a_changed_input_starts_afresh(killed, run, command, corpus, unbroken, tmp_path):
    corpus.write_text("桌上有花。", encoding="utf-8")
    assert "afresh" in run(*command).stderr
    assert (tmp_path / "out.tsv").read_bytes() == unbroken()


def test_a_changed_model_starts_afresh(killed, run, command, glossary):
    assert "afresh" in run(*command, "--lexicon", glossary).stderr


def test_mending_a_bad_line_keeps_the_finished_work(run, command, corpus, unbroken, tmp_path):
    good = corpus.read_bytes()
    corpus.write_bytes(good + b"\n\xff")
    assert "line 4001" in run(*command, status=1).stderr
    corpus.write_bytes(good)
    assert "Resuming after 3," in run(*command).stderr
    assert (tmp_path / "out.tsv").read_bytes() == unbroken()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX limit on file size")
def test_a_full_disk_keeps_the_finished_work(run, command, unbroken, tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    assert "Free some space" in run(*command, preexec_fn=cap, status=1).stderr
    assert "Resuming" in run(*command).stderr
    assert (tmp_path / "out.tsv").read_bytes() == unbroken()


def test_the_input_is_never_the_output(run, corpus):
    assert "also an input" in run("tag", "-i", corpus.parent, "-o", corpus, status=1).stderr


@pytest.mark.parametrize("name", ["output", "state.json"])
def test_a_damaged_partial_output_starts_afresh(killed, run, command, unbroken, tmp_path, name):
    with (tmp_path / "out.tsv.partial" / name).open("r+b") as file:
        file.seek(100)
        file.write(bytes(8))
    assert "damaged" in run(*command).stderr
    assert (tmp_path / "out.tsv").read_bytes() == unbroken()


def test_another_onnxruntime_starts_afresh(killed, command, tmp_path):
    program = "from ciyi.encoder.runtime import runtime; runtime().__version__ = '1.0'\n"
    program += "import ciyi.cli; ciyi.cli.main()"
    arguments = [sys.executable, "-c", program, *command]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "version of onnxruntime changed, so this run starts afresh" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file modes")
def test_unfinished_output_is_as_private_as_the_file(under_way, command, tmp_path):
    (tmp_path / "out.tsv").touch(0o600)
    under_way(*command).kill()
    assert (tmp_path / "out.tsv.partial/output").stat().st_mode & 0o077 == 0
