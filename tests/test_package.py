import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_is_whole_and_under_60_mb(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 60e6
    needed = {"builtin/base/model.json", "builtin/fast/shared.safetensors", "server/page/reader.js"}
    needed.add("storage/format_1_fast.safetensors")
    assert {f"ciyi/{name}" for name in needed} <= set(zipfile.ZipFile(wheel).namelist())


def test_tagging_imports_no_extra_and_with_fast_nothing_for_downloading():
    program = "import ciyi.cli, sys; ciyi.load(encoder='fast').tag('他还钱'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    heavy = {
        "torch",
        "sklearn",
        "matplotlib",
        "fastapi",
        "spacy",
        "dask",
        "onnx",
        "huggingface_hub",
    }
    assert not heavy & set(modules)


def test_the_worked_example_runs_as_it_is_written(run, tmp_path):
    page = (ROOT / "docs/own-senses.md").read_text(encoding="utf-8")
    for name, content in re.findall(r"`(\w+\.\w+)`:\n\n```\w*\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    steps = re.findall(r"^\$ ciyi (.*)\n((?:[^$`\n].*\n|\n)*)", page, re.MULTILINE)
    assert len(steps) >= 4
    for arguments, shown in steps:
        printed = run(*shlex.split(arguments)).stdout
        confidences = r"\d\.\d\d\b"  # their last digit can differ between CPUs
        assert re.sub(confidences, "", printed).split() == re.sub(confidences, "", shown).split()
