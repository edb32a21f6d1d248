import re
import shutil
import subprocess
import zipfile

import pytest

import ciyi
from ciyi.formats.documents import open_document
from tests.documents import epub, members

TEXT = "他去银行还钱，踌躇了很久。"


@pytest.fixture
def annotate(fast, tmp_path):
    def annotate(name="a.txt", content=TEXT, output="out.html", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        ciyi.annotate(fast, tmp_path / name, tmp_path / output, **options)
        return tmp_path / output

    return annotate


def readings(path):
    return dict(re.findall(r">(\w+)<rt>(.*?)</rt>", path.read_text(encoding="utf-8")))


def test_every_word_gets_its_reading_here_in_the_style_asked_for(annotate):
    assert readings(annotate()).items() >= {"他": "tā", "银行": "yínháng", "还": "huán"}.items()
    assert readings(annotate(style="numbers"))["银行"] == "yin2hang2"


def test_common_and_known_words_get_no_help(annotate):
    assert list(readings(annotate(rarer_than=5000))) == ["踌躇"]
    assert {"他", "银行"} & readings(annotate(known=["銀行"])).keys() == {"他"}


@pytest.mark.parametrize("version", [2, 3])
def test_a_book_stays_valid_and_keeps_its_text(annotate, tmp_path, version):
    book = epub(
        '<h1>银行</h1><p>他去<em>银</em>行<a href="#x" id="x">还钱</a>&amp;花。</p>',
        f"<p>{TEXT}</p>",
        version=version,
    )
    result = annotate("a.epub", book, "out.epub")
    assert open_document(result).paragraphs == open_document(tmp_path / "a.epub").paragraphs
    last = members(result.read_bytes())["book/章1.xhtml"].decode()
    assert ("<rt>yínháng</rt>" if version == 3 else 'title="yínháng"') in last
    assert "CC-CEDICT" in last
    if not (epubcheck := shutil.which("epubcheck")):
        pytest.skip("epubcheck is not installed")
    # Debian installs the jar itself under this name, which not every kernel can start.
    is_jar = zipfile.is_zipfile(epubcheck)
    command = ["java", "-jar"] * is_jar + [epubcheck, "--failonwarnings", result]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


def test_any_document_can_become_a_page(annotate):
    assert readings(annotate("a.epub", epub(f"<p>{TEXT}</p>")))["银行"] == "yínháng"


@pytest.mark.parametrize("output", ["out.epub", "out.txt", "out.srt", "a.html"])
def test_a_misleading_ending_and_the_input_itself_are_refused(annotate, tmp_path, output):
    with pytest.raises(ciyi.CiyiError, match=r"would hold html|also an input"):
        annotate("a.html", output=output)
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [TEXT]


def test_the_command_gives_subtitles_a_line_of_readings(run, tmp_path):
    cue = "1\n00:00:01,000 --> 00:00:02,000\n去银行。\n"
    (tmp_path / "a.srt").write_text(cue, encoding="utf-8")
    run("annotate", "a.srt", "-o", "b.srt", "--encoder", "fast")
    assert (tmp_path / "b.srt").read_text(encoding="utf-8") == f"{cue}qù yínháng\n"


def test_a_tap_shows_the_meaning_and_the_text_stays_text(annotate):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    script = "<script>document.title = 'ran'</script>"
    text = annotate("a.txt", f"{TEXT}{script}", "text.html")
    markdown = annotate("a.md", f"{TEXT}{script}", "markdown.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(has_touch=True, is_mobile=True)
        page.goto(markdown.as_uri())
        assert page.title() == "a"
        page.goto(text.as_uri())
        (word := page.locator("ruby", has_text="银行")).tap()
        assert "bank" in word.evaluate("word => getComputedStyle(word, '::after').content")
        assert script in page.inner_text("body")
