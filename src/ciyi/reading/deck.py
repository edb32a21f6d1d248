"""Words as an Anki deck."""

import hashlib
import io
import sqlite3
import time
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from html import escape
from itertools import count
from typing import Any

from ciyi.errors import require_extra
from ciyi.formats.aligned import inert
from ciyi.lexicon.dictionary import CREDIT

_NOTE_TYPE = 1_718_204_913  # Anki updates a note only while its type's id and fields stay the same
_FIELDS = ("Word", "Pinyin", "English", "Gloss", "Example", "Credit")
_FRONT = '<div class="word" lang="zh">{{Word}}</div><p lang="zh">{{Example}}</p>'
_BACK = (
    '{{FrontSide}}<hr id="answer"><p>{{Pinyin}}</p><p>{{English}}</p><p lang="zh">{{Gloss}}</p>'
    '<p class="credit">{{Credit}}</p>'
)
_STYLE = """.card { font: 20px/1.6 sans-serif; text-align: center; }
.word { font-size: 48px; }
.credit { font-size: 11px; opacity: 0.7; }"""


def deck_bytes(
    rows: Iterable[Mapping[str, Any]], name: str = "ciyi", credit: str = CREDIT
) -> bytes:
    """An .apkg file of rows with a `word`, and any of `sense`, `pinyin`, `en`, `gloss`, `example`.

    A card is known by its word and sense, so importing it again updates it.
    """
    require_extra("documents", "genanki")
    import genanki

    note_type = genanki.Model(
        _NOTE_TYPE,
        "ciyi word",
        fields=[{"name": field} for field in _FIELDS],
        templates=[{"name": "Recognise", "qfmt": _FRONT, "afmt": _BACK}],
        css=_STYLE,
    )
    deck_id = 2**30 + int.from_bytes(hashlib.sha256(name.encode(errors="replace")).digest()[:3])
    deck = genanki.Deck(deck_id, name, escape(credit))
    by_card: dict[tuple[str, str], Mapping[str, Any]] = {}
    for row in rows:
        by_card.setdefault(
            (_field(row["word"]), _field(row.get("sense") or row.get("pinyin"))), row
        )
    for position, (card, row) in enumerate(by_card.items()):
        word = _field(row.get("written") or row["word"])
        *described, example = (_field(row.get(key)) for key in ("pinyin", "en", "gloss", "example"))
        fields = [word, *described, example.replace(word, f"<b>{word}</b>"), _field(credit)]
        deck.add_note(genanki.Note(note_type, fields, guid=genanki.guid_for(*card), due=position))

    # genanki's own writer would leave the user's sentences behind in a temporary file.
    buffer, now = io.BytesIO(), time.time()
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), now, count(int(now * 1000)))
        database.commit()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as package:
            package.writestr("collection.anki2", database.serialize())
            package.writestr("media", "{}")
    return buffer.getvalue()


def _field(value: object) -> str:
    """As text, which Anki reads neither as HTML nor as its own [sound:…] and [latex]."""
    text = inert(str(value or "")).encode(errors="replace").decode()
    return escape(text, quote=False).replace("[", "&#91;").replace("\\", "&#92;")
