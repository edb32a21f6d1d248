import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import ciyi

TEXT = "<img src=x>院子里的花开了。\n他花了十块钱。\n我爱吃花生。"


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


@pytest.fixture
def opened(fast, page, tmp_path, monkeypatch):
    def opened(command):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "news").mkdir()
        (tmp_path / "news/1.txt").write_text(TEXT, encoding="utf-8")
        command(fast, "花", "news", "page.html")
        page.set_viewport_size({"width": 360, "height": 700})
        page.goto((tmp_path / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert not page.locator("img").count()
        return page

    return opened


def test_on_a_phone_a_use_is_found_and_opens_to_its_sentence_and_place(opened):
    page = opened(ciyi.concordance)
    page.get_by_label("Filter").fill("院子")
    expect(page.locator(".use:visible")).to_have_count(1)
    page.locator(".use:visible summary").click()
    expect(page.locator("blockquote:visible")).to_contain_text(
        "<img src=x>院子里的花开了。news/1.txt:1"
    )


def test_a_dot_of_the_map_leads_to_its_use(opened):
    page = opened(ciyi.discover)
    page.locator("circle", has_text="十块钱").click()
    expect(page.locator("blockquote:visible")).to_contain_text("他花了十块钱。")
