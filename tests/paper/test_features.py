import numpy as np
import pytest

from ciyi import CiyiError
from ciyi.paper import frequencies
from ciyi.paper.cilin import Cilin, load_cilin
from ciyi.paper.features import Unit, feature_ids, neighbours
from ciyi.paper.tagging import Token, sides, tagged
from ciyi.text.line import Line
from ciyi.text.targets import locate

WORKED_EXAMPLE = (
    "政府/n/D 大力/d/K 提倡/v/H 继续/v/I 深化/v/I 中医/n/D 医疗/n/H 机构/n/D 的/u/K 发展/n/I "
    "./wj/-1"
)
TRIPLES = [item.split("/") for item in WORKED_EXAMPLE.split()]
TOKENS = [Token(form, tag) for form, tag, _ in TRIPLES]


def units_of(marked):
    text, start, end, _ = locate(marked)
    return neighbours(*map(tagged, sides(Line(text).mention(((start, end),)))), load_cilin())


def corpus(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "corpus.txt"
    path.write_bytes(content.encode(encoding))
    return list(frequencies.read_corpus(path, load_cilin()))


def test_the_worked_example_gets_the_papers_classes():
    assert [load_cilin().class_of(token) for token in TOKENS] == [c for _, _, c in TRIPLES]


def test_the_worked_example_gives_the_papers_twelve_features():
    units = neighbours(TOKENS[:5], TOKENS[6:], load_cilin())
    assert " ".join(" ".join(unit) for unit in units) == "继续 v I 深化 v I 医疗 n H 机构 n D"


@pytest.mark.parametrize(
    "text",
    ["政府大力提倡继续深化【中医】医疗机构的发展.", "政府大力提倡繼續深化【中醫】醫療機構的發展"],
)
def test_raw_text_gives_the_worked_examples_forms_and_classes(text):
    found = [(unit.form, unit.semantic_class) for unit in units_of(text)]
    assert found == [("继续", "I"), ("深化", "I"), ("医疗", "H"), ("机构", "D")]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("【中医】", [None, None, None, None]),
        ("下雨了。看【中医】。明天去。", [None, "看", "。", None]),
        ("我 学 【中医】 \t理论", ["我", "学", "理论", None]),
        ("他【打】电话", [None, "他", "电话", None]),
    ],
)
def test_neighbours_skip_spaces_and_are_null_past_the_sentence(text, forms):
    assert [unit.form for unit in units_of(text)] == forms


def test_the_matrix_is_each_frequency_in_sixteen_digits():
    counted = frequencies.count([Unit("n", "n", "D")] * 5 + [Unit("山", "n", "B")])
    ids = feature_ids([Unit("n", "n", "D"), Unit(), Unit("海", "v", "B"), Unit()])
    matrix = counted.matrices(ids)
    assert matrix.shape == (12, 16)
    numbers = [int("".join(str(int(digit)) for digit in row), 2) for row in matrix]
    assert numbers == [5, 6, 5, 0, 0, 0, 0, 0, 1, 0, 0, 0]  # the form n is not the tag n


def test_large_counts_are_rescaled_and_stay_apart():
    units = [Unit("山", "n", "B"), Unit("走", "v", "F"), Unit("很", "d", "K")]
    counted = frequencies.count([units[0]] * 140_000 + [units[1]] * 70_000 + [units[2]])
    assert counted.of(feature_ids(units))[::3].tolist() == [65_535, 32_768, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_corpus_keeps_its_own_classes_and_takes_the_rest_from_cilin(tmp_path, encoding):
    content = "[中国/ns/A 政府/n]nt\r\n\r\n继续/v 1/2/m/-1 //wj 元/吨/q/D 机构/n/Hb01\r\n"
    assert corpus(tmp_path, content, encoding) == [
        ("中国", "ns", "A"),
        ("政府", "n", "D"),
        ("继续", "v", "I"),
        ("1/2", "m", "-1"),
        ("/", "w", "-1"),
        ("元/吨", "q", "D"),
        ("机构", "n", "H"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("政府/n\n大力 提倡", "line 2: can't read “大力”"),
        ("政府/n大力/d提倡/v", "spaces between words"),
        ("政府/n/Z", "A to L"),
        (" \n", "has no words"),
    ],
)
def test_a_bad_corpus_is_refused(tmp_path, content, message):
    with pytest.raises(CiyiError, match=message):
        corpus(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Aa01A01= 人\n人类,生人\n".encode(), "line 2"),
        (b"", "no synonym groups"),
        ("Aa01A01= 人类\n".encode("utf-16")[:-1], "Save the file as UTF-8"),
    ],
)
def test_a_bad_cilin_is_refused(tmp_path, content, message):
    (tmp_path / "cilin.txt").write_bytes(content)
    with pytest.raises(CiyiError, match=message):
        Cilin(tmp_path / "cilin.txt")


def test_cilins_digest_survives_saving_it_another_way(own_cilin):
    digest = Cilin(own_cilin).digest
    own_cilin.write_text(own_cilin.read_text("utf-8"), encoding="utf-16", newline="\r\n")
    assert Cilin(own_cilin).digest == digest


def test_an_empty_table_counts_everything_as_zero():
    assert not np.any(frequencies.count([]).of(feature_ids([Unit("山", "n", "B")])))
