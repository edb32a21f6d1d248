import pytest

from ciyi import CiyiError
from recipes.sources import load_sentences, read_sentences, save_sentences, sentence_id
from recipes.sources.ranks import ranked_words
from recipes.sources.sentences import split_sentences


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_prose_is_split_after_closing_marks():
    found = split_sentences("　他问：“走吗？！”我\t点头。OK. 2020。然后呢")
    assert found == ["他问：“走吗？！”", "我 点头。", "然后呢"]


def test_only_a_sources_own_prose_is_kept_once(tmp_path):
    law = "# 标题\n某年通过\n<!-- INFO END -->\n## 总则\n第一条 养猫须登记。\n| 表 |\n养猫须登记。"
    write(tmp_path / "LawRefBook+Laws/法/猫.md", law)
    write(tmp_path / "Ac-heron+luxun/全集/集/文.md", "　　猫〔1〕来了。\n\n　　〔1〕编者的话。")
    article = "用 [**工具**][1] 喂猫。\n\n![图](a.png)\nvia: https://opensource.com/b\n译者：某"
    write(tmp_path / "LCTT+TranslateProject/published/1/a.md", article)
    sentences = list(read_sentences(tmp_path))
    assert [(s.text, s.genre, s.document) for s in sentences] == [
        ("养猫须登记。", "legal", "法/猫"),
        ("猫来了。", "fiction", "全集/集/文"),
        ("用 工具 喂猫。", "web", "published/1/a"),
    ]
    save_sentences(sentences, tmp_path / "sentences.tsv")
    assert load_sentences(tmp_path / "sentences.tsv") == sentences
    assert ranked_words(sentences, {"工具", "猫", "狗"}) == ["猫", "工具"]


def test_about_a_tenth_of_documents_are_reserved_whole(tmp_path):
    for number in range(300):
        write(tmp_path / f"audreyt+transcript/{number}.md", f"第{number}次。\n又{number}次。")
    held_out = [sentence.held_out for sentence in read_sentences(tmp_path)]
    assert held_out[::2] == held_out[1::2]
    assert 15 < sum(held_out[::2]) < 45


def test_an_id_is_the_start_of_the_texts_sha_256():
    assert sentence_id("abc") == "ba7816bf8f01"


def test_a_folder_without_sources_is_refused(tmp_path):
    with pytest.raises(CiyiError, match="none of the sources"):
        list(read_sentences(tmp_path))
