"""Each repository's prose, as documents of paragraphs.

Labels name a sentence by the hash of its text, so a change to these rules orphans labels.
"""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path

Documents = Iterator[tuple[str, list[str]]]

_TAG = re.compile(r"</?[a-zA-Z][^>]*>|<!--.*?-->")
_WIRE_AGENCY = re.compile("美联社|美聯社|路透|法新社")
_NEWS_BOILERPLATE = re.compile(
    "时事大家谈|焦点对话|海峡论谈|播放列表|YouTube视频|http|不代表美国之音|对本文.{0,3}贡献|====|以下是一篇"
)
_ARTICLE_NUMBER = re.compile(r"^第[零〇一二三四五六七八九十百千]+条(之[一二三四五六七八九十]+)?\s+")
_ADVERT = re.compile(
    r"(?i)[wｗ]\s*[wｗ]\s*[wｗ]|[tｔ]\W*[xｘ]\W*[tｔ]|[xｘ][iｉ][aａ][oｏ]|小\W*说\W*天\W*堂|下\W*书\W*网|文学网"
)
_CHAPTER = re.compile(r"^第(\d+|[一二三四五六七八九十]+)章.*$", re.MULTILINE)
# The books whose copyright has expired, with the chapters that their editors wrote.
_BOOKS = {
    "无名高地有了名": (),
    "春风沉醉的晚上": (),
    "朱自清大全集": ("87", "88"),
    "林徽因经典全集": ("113",),
    "缀网劳蛛": ("1", "55"),
    "萧红经典全集": ("41",),
    "落花生": (),
    "郁达夫大全集": ("1",),
}
_NOTES = re.compile(
    r"^[^\S\n]*(?:(?:〔[1１]〕|［[1１]］|[⑴①])[^\S\n]*\w|.?注\s*释|.{0,6}本篇(?:最初|在收入))"
    r"|^[^\S\n]+〔\d+〕[^\S\n]*\S",
    re.MULTILINE,
)
_NOTE_MARK = re.compile(r"〔\d+[〕）]|（\d+〕|［\d+］|[⑴-⒇①-⑳]")
_HARD_WRAP = re.compile(r"(?<=[^\n]{20}[^\n。！？”…：])\n+(?=\S)")
_PARAGRAPHS_IN_A_STRETCH = 60  # most of Lao She's files don't mark their chapters


def news(root: Path) -> Documents:
    for name, text in _files(root, "**/20*.md"):
        body = "\n".join(re.findall(r"<p\b[^>]*>(.*?)</p>", text, re.DOTALL))
        body = html.unescape(_TAG.sub("", re.sub(r"<br\s*/?>", "\n", body)))
        if "voachinese.com" in text and not _WIRE_AGENCY.search(body):
            yield name, [line for line in body.split("\n") if not _NEWS_BOILERPLATE.search(line)]


def work_reports(root: Path) -> Documents:
    for line in _read(root / "government_work_reports.jsonl").strip().split("\n"):
        report = json.loads(line)
        if int(report["year"] or 0) >= 1978:
            yield report["year"], report["content"].partition("本作品是")[0].split("\n")


def laws(root: Path) -> Documents:
    for name, text in _files(root, "*/**/*.md"):
        lines = map(str.strip, text.partition("<!-- INFO END -->")[2].split("\n"))
        prose = [line for line in lines if not line.startswith(("#", "|", "<"))]
        yield name, [_ARTICLE_NUMBER.sub("", line) for line in prose]


def lao_she(root: Path) -> Documents:
    for name, text in _files(root, "corpora/老舍/*.txt"):
        own = _NOTE_MARK.sub("", text.partition("蓝东阳勾搭上特务")[0])
        lines = _without_adverts(own)
        for number, start in enumerate(range(0, len(lines), _PARAGRAPHS_IN_A_STRETCH), 1):
            yield f"{name}#{number}", lines[start : start + _PARAGRAPHS_IN_A_STRETCH]


def lu_xun(root: Path) -> Documents:
    for name, text in _files(root, "全集/**/*.md"):
        own = _NOTES.split(text.replace("```", ""))[0]
        yield name, _NOTE_MARK.sub("", _HARD_WRAP.sub("", own)).split("\n")


def collected_works(root: Path) -> Documents:
    for name, editors_chapters in _BOOKS.items():
        _, *pieces = _CHAPTER.split(_read(root / f"{name}.txt"))
        for number, chapter in zip(pieces[::2], pieces[1::2], strict=True):
            if number not in editors_chapters:
                yield f"{name}#{number}", _without_adverts(_NOTE_MARK.sub("", chapter))


def transcripts(root: Path) -> Documents:
    for name, text in _files(root, "*.md"):
        yield name, [_plain(line) for line in text.split("\n") if not line.startswith(("#", ">"))]


def dialogues(root: Path) -> Documents:
    for name, text in _files(root, "data/*/*.json"):
        for number, dialogue in enumerate(json.loads(text), 1):
            yield f"{name}#{number}", [turn["message"] for turn in dialogue["messages"]]


def tatoeba(root: Path) -> Documents:
    for line in _read(root / "data/raw/sentences/tatoeba_cmn_sentences.tsv").strip().split("\n"):
        number, *_, text = line.split("\t")
        yield number, [text]


def translated_articles(root: Path) -> Documents:
    for name, text in _files(root, "published/**/*.md"):
        # The two sites whose articles are under CC BY-SA by default.
        if "```" not in text and re.search(r"opensource\.com|fedoramagazine\.org", text):
            yield name, _markdown_prose(re.split(r"(?m)^\s*via[:：]", text)[0])


def recipes(root: Path) -> Documents:
    for name, text in _files(root, "*/**/*.md"):
        yield name, _markdown_prose(text)


def drcd(root: Path) -> Documents:
    for _, text in _files(root, "DRCD_*.json"):
        for article in json.loads(text)["data"]:
            yield article["id"], [paragraph["context"] for paragraph in article["paragraphs"]]


def cmrc(root: Path) -> Documents:
    for _, text in _files(root, "data/cmrc2018_*.json"):
        for article in json.loads(text):
            yield article["context_id"], article["context_text"].split("\n")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")


def _files(root: Path, pattern: str) -> Iterator[tuple[str, str]]:
    """Each file's path without its suffix, and its text, in one order on every system."""
    for name in sorted(path.relative_to(root).as_posix() for path in root.glob(pattern)):
        yield name.rpartition(".")[0], _read(root / name)


def _without_adverts(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip() and not _ADVERT.search(line)]


def _markdown_prose(text: str) -> list[str]:
    lines = map(str.strip, text.split("\n"))
    return [_plain(line) for line in lines if not re.match(r"\||\[.*\]:|\w+: |预估", line)]


def _plain(markdown: str) -> str:
    text = re.sub(r"!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])|<rt>.*?</rt>", "", markdown)
    text = re.sub(r"\[([^\]]*)\](\([^)]*\)|\[[^\]]*\])", r"\1", text)
    text = re.sub(r"^(?:(?:[#>]+|[-+*]|\d+\.)\s+)+|\*+(?=\S)|(?<=\S)\*+|`|__", "", text)
    return html.unescape(_TAG.sub("", text))
