"""Typing, files, long texts, and what outlasts a reload."""

import io

import docx
from playwright.sync_api import expect


def held_requests(page):
    """Requests to read wait in this list, until a test lets them go."""
    held = []
    page.route("**/api/read", lambda route: held.append(route))
    return held


def next_request(page, held):
    while not held:
        page.wait_for_timeout(10)
    return held.pop()


def test_a_long_text_shows_at_once_and_can_be_cancelled(reader, page, chapter):
    held = held_requests(page)
    reader.read(chapter(30_000))
    expect(page.locator("#passage p").first).to_contain_text("第0天")
    next_request(page, held).continue_()
    expect(reader.words.first).to_be_in_viewport()
    expect(page.locator("progress")).to_have_attribute("value", "1")
    waiting = next_request(page, held)
    with page.expect_event("requestfailed"):
        page.click("#cancel")
    waiting.abort()
    expect(page.locator("progress")).to_be_hidden()
    read = reader.words.count()
    page.unroute_all()
    page.click("#resume")
    expect(reader.words.nth(read)).to_be_attached()


def test_a_reload_keeps_the_place_and_reads_it_first(reader, page, chapter):
    reader.read(chapter(30_000))
    paragraph = reader.scroll_to(500)
    with page.expect_request("**/api/read") as first:
        page.reload()
    expect(paragraph.locator(".word").first).to_be_in_viewport()
    assert int(first.value.post_data_json["text"][1:4]) in range(470, 501)


def test_a_text_past_the_limit_of_a_request_is_read_in_parts(reader, page, chapter):
    text = chapter(100_500).replace("\n", "") + "\n完了。"
    reader.read(text)
    expect(reader.words.first).to_be_visible()
    page.reload()
    assert page.input_value("#text") == text
    reader.scroll_to(-1)
    expect(reader.status).to_be_empty()
    unread = "p => { p.querySelectorAll('rt').forEach(rt => rt.remove()); return p.textContent }"
    assert page.locator("#passage").evaluate(unread) == text.replace("\n", "")


def test_two_tabs_keep_their_texts_and_share_corrections(new_tab):
    first = new_tab()
    first.read("他还没还书。")
    second = new_tab()
    expect(second.page.locator("#text")).to_have_value("他还没还书。")
    second.read("我挑了两盆花。")
    first.correct(first.word("还").first)
    second.correct(second.word("挑"))
    first.page.reload()
    expect(first.page.locator("#text")).to_have_value("他还没还书。")
    for tab in (first, second):
        tab.page.close()
    later = new_tab()
    expect(later.notebook("corrections")).to_have_count(2)
    later.notebook("texts").locator(".title").click()
    expect(later.page.locator("#text")).to_have_value("我挑了两盆花。")
    expect(later.corrected).to_contain_text("挑")


def test_unread_typing_and_the_readings_switch_outlast_a_reload(page):
    page.fill("#text", "还没写完")
    page.select_option("#readings", "all")
    page.reload()
    expect(page.locator("#text")).to_have_value("还没写完")
    expect(page.locator("#readings")).to_have_value("all")
    expect(page.locator("#passage rt").first).to_be_visible()


def test_an_input_method_keeps_its_keys_and_only_its_result_is_stored(reader, page):
    reader.read("他还没")
    reader.word("还").click()
    page.focus("#text")
    page.keyboard.press("End")
    method = page.context.new_cdp_session(page)
    spelling = {"text": "huan'shu", "selectionStart": 8, "selectionEnd": 8}
    method.send("Input.imeSetComposition", spelling)
    for key in ({"key": "Enter", "modifiers": 2}, {"key": "Escape"}):
        method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **key})
    expect(page.locator("#text")).to_be_focused()
    expect(page.locator("#card h2")).to_be_visible()
    assert "huan'shu" not in page.text_content("#passage") + page.evaluate(
        "JSON.stringify(localStorage)"
    )
    method.send("Input.insertText", {"text": "还书。"})
    page.reload()
    expect(page.locator("#text")).to_have_value("他还没还书。")


def test_the_example_leaves_the_readers_text_alone(reader, page):
    page.fill("#text", "我自己的文章。")
    page.click("#example")
    expect(reader.word("图书馆")).to_be_visible()
    expect(page.locator("#text")).to_have_value("我自己的文章。")


def test_a_file_is_opened_and_the_earlier_text_is_kept(reader, page):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph("他踌躇着。")
    document.save(file)
    page.fill("#text", "我自己的文章。")
    with page.expect_file_chooser() as chooser:
        page.click("#open")
    chooser.value.set_files({"name": "书.docx", "mimeType": "", "buffer": file.getvalue()})
    expect(reader.word("踌躇")).to_be_visible()
    expect(reader.status).to_be_empty()
    page.set_input_files("#file", {"name": "书.pdf", "mimeType": "", "buffer": b"%PDF"})
    expect(reader.status).to_contain_text("书.pdf is a PDF document")
    expect(page.locator("#text")).to_have_value("他踌躇着。")
    expect(reader.notebook("texts")).to_contain_text("我自己的文章。")
    reader.notebook("texts").locator(".remove").click()
    assert "我自己" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_file_is_dropped(reader, page):
    subtitles = "1\n00:00:01,000 --> 00:00:02,000\n<i>他还没还书。</i>\n"
    transfer = page.evaluate_handle(
        """text => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], "film.srt"));
          return transfer;
        }""",
        subtitles,
    )
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})
    expect(page.locator("#text")).to_have_value("他还没还书。")
    expect(reader.word("还")).to_have_count(2)
