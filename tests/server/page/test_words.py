"""Words, their marks and readings, and the card."""

import re

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 700}


def test_words_after_emoji_show_their_own_readings(reader, page):
    reader.read("👨‍👩‍👧𠮷，还没还书。")
    expect(reader.word("还")).to_have_text(["还hái", "还huán"])
    reader.word("还").last.click()
    expect(page.locator("#card h2")).to_have_text("还huán")
    expect(page.locator("#card blockquote mark")).to_have_text("还")
    page.select_option("#readings", "off")
    assert page.inner_text("#passage").strip() == "👨‍👩‍👧𠮷，还没还书。"


def test_every_word_has_a_card_and_only_hard_ones_are_marked(reader, page):
    reader.read("我的朋友踌躇了，他还没还钱。")
    reader.word("踌躇").click()
    expect(page.locator("#card h2")).to_have_text("踌躇chóuchú")
    expect(page.locator("#card .meaning")).to_contain_text("hesitate")
    expect(page.locator("footer")).to_contain_text("CC-CEDICT")
    assert "".join(reader.words.all_inner_texts()).startswith("我的朋友踌躇")
    for easy in ("我", "的", "朋友"):
        expect(reader.word(easy)).to_have_css("border-bottom-width", "0px")
    for hard in (reader.word("踌躇"), reader.word("还").last):
        expect(hard).to_have_css("border-bottom-width", "2px")


def test_readings_are_off_on_rare_words_or_on_all(reader, page):
    reader.read("我踌躇了。")
    shown = page.locator("#passage rt:visible")
    expect(shown).to_have_text(["chóuchú"])
    page.select_option("#readings", "all")
    expect(shown).to_have_text(["wǒ", "chóuchú", "le"])
    page.select_option("#readings", "off")
    expect(shown).to_have_count(0)


def test_a_card_names_the_phrase_and_credits_the_dictionary(reader, page):
    reader.read("她在打电话。")
    reader.word("打").click()
    expect(page.locator("#card .belonging")).to_contain_text("打电话")
    expect(page.locator("#card .credit")).to_contain_text("CC BY-SA")


def test_a_split_word_is_shown_and_corrected_as_one(reader, page, tmp_path, fast):
    def join_parts(route):  # what is split here must not hang on the weights
        lines = route.fetch().json()
        whole = next(word for word in lines[1]["words"] if word["word"] == "生气")
        for word in lines[0]["words"]:
            if word["text"] in "生气":
                place = {key: word[key] for key in ("start", "end", "text")}
                word.update(whole | place, parts=[[1, 2], [5, 6]], hard=["split"])
                word["part_readings"] = {}
        route.fulfill(json=lines)

    page.route("**/api/read", join_parts)
    reader.read("别生 他 气。\n她很生气。")
    sense = reader.correct(reader.word("气"))
    expect(page.locator("#card h2")).to_contain_text("生气")
    expect(page.locator("#card .belonging mark")).to_have_text(["生", "气"])
    expect(page.locator("#passage [aria-current]")).to_have_count(2)
    expect(reader.corrected).to_have_count(2)
    [row] = reader.corrections(path := tmp_path / "corrections.csv")
    assert (row["word"], row["sense"]) == ("生气", sense)
    assert [word.word for word in fast.predict(path)] == ["生气"]


def test_each_part_of_a_split_word_has_its_own_reading(reader, page):
    page.select_option("#readings", "all")
    reader.read("他帮了我一个大忙。\n这个忙我帮不了。")
    expect(page.locator("#passage .split")).to_have_text(["帮bāng", "忙máng", "忙máng", "帮bāng"])
    reader.word("忙").last.click()
    expect(page.locator("#card h2")).to_have_text("帮忙bāngmáng")


def test_the_card_shows_no_slugs(reader, page):
    reader.read("我还没还书。")
    reader.correct(reader.word("我"), -1)
    expect(page.locator("#card .meaning")).to_have_text("Not this word at all")
    assert not {"-", "i"} & set(page.inner_text("#card").split())
    reader.word("还").last.click()
    expect(page.locator("#card .choice[value=give-back]")).to_be_visible()
    assert "give-back" not in page.inner_text("#card")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_underlines_stand_out_from_the_paper(page, theme):
    def luminance(colour):
        channels = [(int(n) / 255) ** 2.2 for n in re.findall(r"\d+", colour)]
        return sum(c * w for c, w in zip(channels, (0.2126, 0.7152, 0.0722), strict=True)) + 0.05

    page.emulate_media(color_scheme=theme)
    paper = luminance(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    lines = "marks => marks.map(mark => getComputedStyle(mark).borderBottomColor)"
    inks = [*map(luminance, page.locator("#legend span").evaluate_all(lines))]
    assert min(max(ink / paper, paper / ink) for ink in inks) > 3


def test_markup_in_the_text_and_in_a_gloss_stays_text(reader, page):
    page.select_option("#readings", "off")
    reader.read("<script>alert(1)</script><b>杜鹃</b>")
    reader.correct(reader.word("杜鹃"), 0)
    page.click("#save")
    expect(page.locator("#card")).to_contain_text("<img src=x onerror=alert(1)>")
    assert page.inner_text("#passage").strip() == "<script>alert(1)</script><b>杜鹃</b>"
    expect(reader.notebook("saved")).to_contain_text("<b>杜鹃</b>")
    assert page.locator("body :is(img, script, b, i)").count() == 0


def test_the_keyboard_moves_in_four_directions(reader, page):
    page.select_option("#readings", "off")
    reader.read("我，你，他。\n猫，狗，鱼。")
    expect(reader.words).to_have_count(6)
    page.focus("#open")
    page.keyboard.press("Tab")
    moves = {"Right": "你", "Down": "狗", "Left": "猫", "Up": "我"}
    for key, word in moves.items():
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator("#card h2")).to_contain_text(word)
    page.keyboard.press("Escape")
    expect(page.locator("#card h2")).to_have_count(0)


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 700}])
def test_a_click_neither_scrolls_the_page_nor_covers_its_word(reader, page, chapter, size):
    page.set_viewport_size(size)
    reader.read(chapter(900))
    word = reader.scroll_to(10).locator(".word").last
    for edge in ("start", "end"):
        word.evaluate("(node, block) => node.scrollIntoView({block})", edge)
        before, box = page.evaluate("scrollY"), word.bounding_box()
        point = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        page.mouse.click(*point)
        expect(page.locator("#card h2")).to_be_in_viewport()
        assert page.evaluate("scrollY") == before
        assert word.evaluate("(node, at) => node.contains(document.elementFromPoint(...at))", point)
        page.keyboard.press("Escape")


def test_the_page_speaks_chinese_and_fits_a_phone(reader, page):
    page.set_viewport_size(PHONE)
    reader.read("他还没还书。")
    reader.correct(reader.word("还").first)
    page.keyboard.press("Escape")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("#language")
    expect(page.locator("#read")).to_have_text("标注")
    expect(reader.notebook("corrections")).to_be_in_viewport(ratio=1)
