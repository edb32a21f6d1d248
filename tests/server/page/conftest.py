import csv
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
LINE = "第{}天，他还没还书，就在门口的长椅上坐了一会儿，看卖花的姑娘把一盆盆花搬到太阳底下去。"


class Reader:
    """One tab, and what a person does in it."""

    def __init__(self, page):
        self.page = page
        self.words = page.locator("#passage .word")
        self.corrected = page.locator("#passage .corrected")
        self.status = page.locator("#status")

    def read(self, text):
        # Typing is slow for a long text, and a paste sets the value at once.
        paste = "(box, text) => { box.value = text; box.dispatchEvent(new InputEvent('input')) }"
        self.page.locator("#text").evaluate(paste, text)
        self.page.click("#read")

    def word(self, text):
        """With or without its reading."""
        return self.words.filter(has_text=re.compile(f"^{text}[^\u4e00-\u9fff]*$"))

    def correct(self, word, choice=1):
        word.click()
        button = self.page.locator("#card .choice").nth(choice)
        sense = button.get_attribute("value")
        button.click()
        expect(self.page.locator("#card .undo")).to_be_visible()
        return sense

    def notebook(self, name):
        if not self.page.locator("#notebook").is_visible():
            self.page.click("#open-notebook")
        return self.page.locator(f"#{name} li")

    def download(self, button):
        self.notebook("saved")
        with self.page.expect_download() as download:
            self.page.click(button)
        self.page.click("#close-notebook")
        return download.value

    def corrections(self, path):
        self.download("#download").save_as(path)
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def scroll_to(self, number):
        paragraph = self.page.locator("#passage p").nth(number)
        paragraph.evaluate("node => node.scrollIntoView({block: 'center'})")
        expect(paragraph.locator(".word").first).to_be_in_viewport()
        return paragraph


@pytest.fixture(scope="session")
def chapter():
    def chapter(characters):
        return "\n".join(map(LINE.format, range(characters // len(LINE) + 1)))

    return chapter


@pytest.fixture(scope="package")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (path := next(found, None)):
        pytest.skip("no Chromium on the PATH")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def new_tab(browser, url):
    """Opens tabs that share one storage. None may raise an error, or fetch from elsewhere."""
    problems, own = [], ["blob:"]

    def new_tab(address=url):
        own.append(address)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda r: r.url.startswith(tuple(own)) or problems.append(r.url))
        page.goto(address)
        return Reader(page)

    with browser.new_context(locale="en") as context:
        yield new_tab
    assert problems == []


@pytest.fixture
def reader(new_tab):
    return new_tab()


@pytest.fixture
def page(reader):
    return reader.page
