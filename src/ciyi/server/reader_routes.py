"""The routes that the reader page needs: a file's prose, a passage's words, and a deck."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from ciyi import limits
from ciyi.corpus.reading import text_lines
from ciyi.errors import CiyiError
from ciyi.formats import wrapping
from ciyi.formats.documents import read_document
from ciyi.formats.writers import json_bytes, tag_record, word_record
from ciyi.model import Model
from ciyi.reading.credit import credit_of
from ciyi.reading.deck import deck_bytes
from ciyi.records import Word
from ciyi.server import schemas
from ciyi.server.difficulty import Difficulty
from ciyi.server.lanes import LONGEST_SHORT, Lanes
from ciyi.server.replies import SpooledReply, json_list
from ciyi.tagging.syllables import part_reading

_LONG = LONGEST_SHORT + 1  # a small archive can be much work
_BYTES = "application/octet-stream"
_FILE = {"content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}}}


def reader_routes(model: Model, lanes: Lanes) -> APIRouter:
    routes, difficulty = APIRouter(), Difficulty(model)

    @routes.post("/api/read", response_model=list[schemas.PassageLine])
    async def read(request: schemas.ReadRequest) -> Response:
        """Every word of each line, with its ranked senses and what makes it hard."""
        lines = text_lines(request.text)

        def record(number: int, words: list[Word]) -> list[bytes]:
            line = lines[number - 1]
            found = [_passage_word(word, line, difficulty) for word in words]
            return [json_bytes(tag_record(number, line, []) | {"words": found})]

        records = (record(*one) for one in enumerate(model.tag_many(lines, all_words=True), 1))
        return await lanes.run(len(request.text), lambda: SpooledReply(json_list(records)))

    @routes.post("/api/paragraphs", response_model=list[str], openapi_extra={"requestBody": _FILE})
    async def paragraphs(
        request: Request, name: Annotated[str, Query(max_length=255, examples=["故乡.epub"])]
    ) -> Response:
        """The prose of the file that is the body. The ending of `name` says what kind it is."""
        data = await request.body()
        return await lanes.run(_LONG, lambda: SpooledReply([json_bytes(_prose(data, name))]))

    @routes.post("/api/deck", response_class=Response, responses={200: _FILE})
    async def deck(request: schemas.DeckRequest) -> Response:
        """An Anki deck, with a card for each word and sense."""
        rows = (card.model_dump() for card in request.cards)
        package = await lanes.run(_LONG, lambda: deck_bytes(rows, credit=credit_of(model)))
        return Response(package, media_type=_BYTES)

    return routes


def _passage_word(word: Word, line: str, difficulty: Difficulty) -> dict[str, Any]:
    record = word_record(word, with_ranking=True) | {"hard": difficulty.of(word)}
    if word.parts:  # a correction may pick a sense that is read otherwise
        wholes = filter(None, (word.pinyin, *(choice.sense.pinyin for choice in word.ranking)))
        record["part_readings"] = {whole: part_reading(word, line, whole) for whole in wholes}
    return record


def _prose(data: bytes, name: str) -> list[str]:
    texts = [paragraph.text for paragraph in read_document(data, name).paragraphs]
    if sum(map(len, texts)) > limits.UPLOAD_CHARACTERS:
        raise CiyiError(
            f"{name} is past the limit of {limits.UPLOAD_CHARACTERS:,} characters. "
            "Split it into smaller files."
        )
    return [text for _, text in wrapping.unwrapped(texts)]
