"""Corrections and saved words."""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

import ciyi

RELEASED = Path(__file__).parents[2] / "stored" / "page-1"


def test_a_correction_survives_a_reload_and_feeds_the_model(reader, page, fast, tmp_path):
    text = '=1+1"😀"。他花了十块钱。天亮了。风停了。'
    reader.read(text)
    chosen = reader.correct(reader.word("花"))
    page.reload()
    expect(reader.corrected).to_contain_text("花")
    reader.corrections(path := tmp_path / "corrections.csv")
    model = ciyi.load(lexicon=path, encoder="fast")
    assert model.tag(text, words="花")[0].sense == chosen != fast.tag(text, words="花")[0].sense


def test_a_correction_outlasts_an_appended_sentence(reader, page, tmp_path):
    reader.read("我挑了两盆花。")
    reader.correct(reader.word("挑"), 1)
    reader.read("我挑了两盆花。明天再来。")
    expect(reader.word("明天")).to_have_count(1)
    expect(reader.corrected).to_contain_text("挑")
    second = reader.correct(reader.word("挑"), 2)
    assert [row["sense"] for row in reader.corrections(tmp_path / "c.csv")] == [second]
    page.click("#card .undo")
    expect(reader.corrected).to_have_count(0)


def test_one_sentence_can_have_two_senses_in_two_places(reader, tmp_path):
    reader.read("风停了。我挑了两盆花。\n雨停了。我挑了两盆花。")
    senses = [reader.correct(reader.word("挑").nth(at), at + 1) for at in (0, 1)]
    assert [row["sense"] for row in reader.corrections(tmp_path / "c.csv")] == senses
    reader.word("挑").first.click()
    expect(reader.page.locator(".choice[aria-pressed=true]")).to_have_attribute("value", senses[0])


def test_a_double_click_saves_the_sense_under_it(reader, page, tmp_path):
    reader.read("他还没还书。")
    reader.word("还").first.click()
    choice = page.locator("#card .choice").nth(2)
    sense = choice.get_attribute("value")
    choice.dblclick()
    expect(choice).to_have_attribute("value", sense)
    assert [row["sense"] for row in reader.corrections(tmp_path / "c.csv")] == [sense]


def test_corrections_are_listed_and_each_can_be_removed(reader):
    reader.read("这条路很长。")
    reader.correct(reader.word("长"), -1)
    reader.read("他还没还书。")
    reader.correct(reader.word("还").first)
    listed = reader.notebook("corrections")
    expect(listed.locator("small")).to_have_text(["他还没还书。", "这条路很长。"])
    expect(listed.last).to_contain_text("Not this word at all")
    listed.first.locator(".remove").dblclick()
    expect(listed.locator("small")).to_have_text(["这条路很长。"])
    expect(reader.corrected).to_have_count(0)


def test_not_this_word_takes_the_tag_from_that_use_alone(reader, new_tab, serving, tmp_path):
    reader.read("门口放着一张长，椅子很旧。")
    reader.correct(reader.word("长"), -1)
    reader.corrections(path := tmp_path / "corrections.csv")
    with path.open("a", encoding="utf-8") as file:  # as 0.1.0 cut it
        file.write("就在门口的长椅上坐了一会儿。,5,6,长,-\n")
    with serving("--encoder", "fast", "--lexicon", path) as server:
        served = new_tab(server.url)
        served.read("门口放着一张长，椅子很旧。\n门口排着一条长队。\n这条路很长。")
        for at in (-1, -2):
            served.word("长").nth(at).click()
            expect(served.page.locator(".choice[aria-pressed=true]")).to_contain_text("long")
        served.word("长").first.click()
        expect(served.page.locator("#card h3")).to_have_text("In the dictionary")


def test_saved_words_download_as_a_deck_from_deep_in_a_chapter(reader, page, chapter):
    reader.read(chapter(2000) + "\n天黑了。他踌躇着，还没还书。")
    reader.scroll_to(-1)
    for word in (reader.word("踌躇"), reader.word("还").last, reader.word("书").last):
        word.click()
        page.click("#save")
    page.click("#save")  # again, to take 书 back
    before = page.evaluate("scrollY")
    expect(page.locator("#open-notebook")).to_be_in_viewport()
    with zipfile.ZipFile(reader.download("#deck").path()) as deck:
        collection = deck.read("collection.anki2")
    assert page.evaluate("scrollY") == before
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(collection)
        notes = [row[0].split("\x1f") for row in database.execute("select flds from notes")]
    assert [note[:2] for note in notes] == [["踌躇", "chóuchú"], ["还", "huán"]]
    assert notes[0][4] == "他<b>踌躇</b>着，还没还书。"
    assert "CC-CEDICT" in notes[0][5]
    page.reload()
    expect(reader.notebook("saved")).to_have_count(2)


def test_what_the_first_release_stored_opens_whole(reader, new_tab, tmp_path):
    kept = json.loads((RELEASED / "local-storage.json").read_text(encoding="utf-8"))
    reader.page.evaluate(
        "kept => { localStorage.clear(); Object.assign(localStorage, kept) }", kept
    )
    for opened in (new_tab(), new_tab()):  # the second finds what the first has made of it
        expect(opened.page.locator("#text")).to_have_value(json.loads(kept["ciyi.text"]))
        expect(opened.page.locator("#read")).to_have_text("标注")
        expect(opened.corrected).to_contain_text(["挑", "还", "蘋果"])
        expect(opened.notebook("corrections")).to_have_count(6)
    # That page saved a sense of 还 for 花, on which a model would refuse the whole file.
    expect(opened.notebook("corrections").first).to_contain_text("该词没有这个义项")
    opened.corrections(path := tmp_path / "corrections.csv")
    *usable, _ = (RELEASED / "ciyi-corrections.csv").read_bytes().splitlines(keepends=True)
    assert path.read_bytes() == b"".join(usable)
    assert ciyi.load(lexicon=path, encoder="fast").tag("他買了一個蘋果。")[-1].sense == "company"
