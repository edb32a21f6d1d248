import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import ciyi

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (path := next(found, None)):
        pytest.skip("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, url):
    with browser.new_context(locale="en") as context:
        page = context.new_page()
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda r: r.url.startswith((url, "blob:")) or problems.append(r.url))
        page.goto(url)
        yield page
        assert problems == []


def read(page, text):
    page.fill("#text", text)
    page.click("#read")
    expect(page.locator("#passage .word").first).to_be_visible()
    return page.locator("#passage .word")


def test_words_after_emoji_show_their_own_readings(page):
    words = read(page, "👨‍👩‍👧𠮷，还没还书。").filter(has_text="还")
    expect(words).to_have_text(["还hái", "还huán"])
    words.last.click()
    expect(page.locator("#card h2")).to_have_text("还huán")
    expect(page.locator("#card mark")).to_have_text("还")
    page.uncheck("#readings")
    assert page.inner_text("#passage").strip() == "👨‍👩‍👧𠮷，还没还书。"


def test_the_keyboard_reaches_every_word(page):
    page.click("#example")
    words = page.locator("#passage .word")
    expect(words.first).to_be_visible()
    page.focus("#readings")
    for key in ("Tab", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(words.nth(2)).to_have_attribute("aria-current", "true")
    expect(page.locator("#card h2")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#card h2")).to_have_count(0)


def test_markup_in_the_text_and_in_a_gloss_stays_text(page):
    read(page, "<script>alert(1)</script><b>杜鹃</b>").filter(has_text="杜鹃").click()
    expect(page.locator("#card")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator("#passage")).to_contain_text("<script>alert(1)</script><b>杜鹃</b>")
    assert page.locator("main :is(img, script, b, i)").count() == 0


def test_a_correction_survives_a_reload_and_feeds_the_model(page, tmp_path):
    text = '=1+1"😀"。天亮了。风停了。他花了十块钱。'
    read(page, text).filter(has_text="花").click()
    other = page.locator("#card .choice").first
    chosen = other.get_attribute("value")
    other.click()
    page.reload()
    expect(page.locator("#passage .corrected")).to_have_text("花")
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "corrections.csv")
    model = ciyi.load(lexicon=tmp_path / "corrections.csv")
    assert (
        model.tag(text, words="花")[0].sense == chosen != ciyi.load().tag(text, words="花")[0].sense
    )


def test_the_page_speaks_chinese_and_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.click("#language")
    expect(page.locator("#read")).to_have_text("标注")
    read(page, "他还没还书。").first.click()
    expect(page.locator("#card h2")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
