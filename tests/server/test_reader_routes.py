import httpx
import pytest

from ciyi import limits


@pytest.fixture
def post(url):
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        yield client.post


def test_read_gives_the_words_that_tag_gives_and_what_makes_each_hard(post):
    text = "我的朋友踌躇了。\n\n他还没还钱。"
    lines = post("/api/read", json={"text": text}).json()
    hard = [(word["text"], word.pop("hard")) for line in lines for word in line["words"]]
    assert lines == post("/api/tag", json={"text": text, "all": True, "ranking": True}).json()
    assert hard[:4] == [("我", []), ("的", []), ("朋友", []), ("踌躇", ["rare"])]
    assert [why for word, why in hard if word == "还"] == [[], ["unusual-reading"]]


def test_a_file_may_be_larger_than_other_requests(post):
    page = f"<!--{'x' * 2_000_000}--><p>他还没<b>还</b>书。".encode()
    assert post("/api/paragraphs?name=a.html", content=page).json() == ["他还没还书。"]
    assert "100,000 characters" in post("/api/read", content=page).json()["detail"]


def test_a_story_in_one_code_block_is_read(post):
    file = "```\n他还没还书。\n```".encode()
    assert "他还没还书。" in post("/api/paragraphs?name=a.md", content=file).json()


def test_wrapped_prose_in_gbk_is_joined(post):
    lines = [f"他们在院子里说了半天的话，后来谈到{end}" for end in "朋学经问世"]
    lines = [start + line[1:] for start, line in zip("他友校济题", lines, strict=True)]
    file = "\r\n".join([*lines, "界。"]).encode("gbk")
    assert post("/api/paragraphs?name=a.txt", content=file).json() == ["".join(lines) + "界。"]


@pytest.mark.parametrize(
    ("path", "unit", "count", "cause"),
    [
        ("paragraphs?name=a.epub", "x", 10, "a.epub"),
        ("paragraphs?name=a.txt", "x", limits.UPLOAD_BYTES + 1, "20 MB"),
        ("paragraphs?name=a.txt", "x" * 999 + "\n", limits.UPLOAD_CHARACTERS // 990, "characters"),
        ("deck", " ", limits.DECK_BYTES + 1, "5 MB"),
    ],
    ids=["damaged", "many bytes", "many characters", "a large deck"],
)
def test_a_bad_or_large_body_is_refused_with_its_cause(post, path, unit, count, cause):
    reply = post(f"/api/{path}", content=(unit * count).encode())
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("path", ["read", "paragraphs?name=a.txt", "deck"])
def test_another_sites_page_is_refused(post, path):
    assert post(f"/api/{path}", headers={"Origin": "https://example.org"}).status_code == 403
