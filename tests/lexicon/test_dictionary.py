import pytest

import ciyi
from ciyi.lexicon.dictionary import Dictionary

OWN = """# an invented dictionary
燈塔 灯塔 [deng1 ta3] /light for ships/CL:座[zuo4],個|个[ge4]/
灯墖 灯墖 [deng1 ta3] /old variant of 燈塔|灯塔[deng1 ta3]/
柳 柳 [Liu3] /surname Liu/
柳 柳 [liu3] /a drooping tree, as in 柳樹|柳树[liu3 shu4] (CL:棵[ke1])/Taiwan pr. [liu4]/
女兒 女儿 [nu:3 er2] /girl child/
螺螄 螺蛳 [luo2 si1] /pond mollusc/
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("CIYI_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "mine.u8").write_text(OWN, encoding="utf-8")
    return tmp_path / "mine.u8"


def test_entries_are_made_fit_to_read(path):
    entries = Dictionary(path).entries
    assert entries("灯塔") == (
        ("灯塔", "燈塔", "dēngtǎ", ("light for ships",), ("座", "个"), False),
    )
    assert entries("灯墖")[0].meanings == ("light for ships",)
    assert [e.meanings for e in entries("柳")] == [
        ("a drooping tree, as in 柳树 (liǔshù)",),
        ("surname Liu",),
    ]
    assert entries("女儿")[0].pinyin == "nǚ'ér"
    assert entries("灯") == ()


def test_a_damaged_index_is_rebuilt(path):
    expected = Dictionary(path).entries("灯塔")
    (index,) = (path.parent / "cache").iterdir()
    index.write_bytes(index.read_bytes().replace(b"ships", b"sheep"))
    assert Dictionary(path).entries("灯塔") == expected


def test_without_a_cache_the_index_is_kept_in_memory(path):
    (path.parent / "cache").write_text("a file is in the way")
    assert "灯塔" in Dictionary(path)


def test_another_dictionary_takes_the_place_of_ours(path):
    model = ciyi.load(encoder="fast", dictionary=path)
    assert model.look_up("護照") == ()
    assert model.tag("我不喜欢螺蛳", all_words=True)[-1].en == "pond mollusc"
    assert model.pinyin("护照") == ["hù", "zhào"]


def test_a_file_in_another_format_is_refused(path):
    path.write_text("灯塔,lighthouse\n", encoding="utf-8")
    with pytest.raises(ciyi.CiyiError, match="CC-CEDICT's format"):
        ciyi.load(encoder="fast", dictionary=path).tag("灯塔")
