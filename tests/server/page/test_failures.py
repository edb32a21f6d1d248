"""A server that is away, and a browser that keeps nothing."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

AWAY = "The server doesn't answer"


def test_a_stopped_server_is_reported_in_view_until_it_is_back(new_tab, serving, chapter):
    with serving("--encoder", "fast") as server:
        reader = new_tab(server.url)
        page = reader.page
        reader.read(chapter(3000) + "\n他还是花了十块钱，还没还书。")
        reader.scroll_to(-1)
        reader.word("还").last.click()
        expect(page.locator("#card .choice").first).to_be_visible()
    reader.word("花").last.click()
    expect(reader.status).to_contain_text(AWAY)
    expect(reader.status).to_be_in_viewport(ratio=1)
    expect(page.locator("#card h2")).to_have_text("花huā")
    expect(page.locator("#card .choice")).to_have_count(0)  # so no sense of 还 can be saved
    with serving("--encoder", "fast", "--port", str(urlsplit(server.url).port)):
        expect(reader.status).to_be_empty()
        expect(page.locator("#card .choice[value=spend]")).to_be_visible()


@pytest.mark.parametrize(("status", "message"), [(502, AWAY), (200, AWAY), (413, "HTTP 413")])
def test_a_proxys_page_gives_a_plain_message_in_either_language(reader, page, status, message):
    proxy = {"status": status, "content_type": "text/html", "body": "<html>Bad Gateway</html>"}
    page.route("**/api/read", lambda route: route.fulfill(**proxy))
    reader.read("他还没还书。")
    expect(reader.status).to_contain_text(message)
    page.click("#language")
    expect(reader.status).to_contain_text("服务器")
    page.unroute_all()
    page.click("#read")
    expect(reader.word("还")).to_have_count(2)
    expect(reader.status).to_be_empty()


def test_half_an_emoji_is_read(reader, page):
    page.locator("#text").evaluate(r"box => { box.value = '\ud83d他还没还书。' }")
    page.click("#read")
    expect(reader.word("还")).to_have_text(["还hái", "还huán"])


def test_a_full_storage_is_reported_and_corrections_still_download(reader, page, tmp_path):
    page.evaluate("""() => {
      for (let size = 1 << 22; size; size >>= 1) {
        try { localStorage.setItem(`filler${size}`, "x".repeat(size)); } catch {}
      }
    }""")
    reader.read("他还没还书。")
    expect(reader.status).to_contain_text("won't keep the text")
    senses = [reader.correct(reader.word("还").nth(at)) for at in (0, 1)]
    expect(reader.status).to_contain_text("Download it")
    assert [row["sense"] for row in reader.corrections(tmp_path / "c.csv")] == senses
