"""The routes. Each builds its answer with the code that the command line uses."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from ciyi import limits
from ciyi.corpus.items import Item, Selection, tag_items
from ciyi.corpus.pinyin import Readings
from ciyi.corpus.reading import chunked, text_items
from ciyi.corpus.rendering import json_parts
from ciyi.corpus.views import Layout
from ciyi.errors import CiyiError
from ciyi.formats.sources import read_instances
from ciyi.formats.writers import json_bytes, prediction_record, tag_record
from ciyi.model import Model
from ciyi.progress import chunks
from ciyi.reading.credit import credit_of
from ciyi.records import Sense, Word
from ciyi.server import schemas
from ciyi.server.guard import TOO_LARGE, Guard, Refusal
from ciyi.server.lanes import LONGEST_SHORT, Lanes
from ciyi.server.reader_routes import reader_routes
from ciyi.server.replies import SpooledReply, json_list, json_reply

_INSTANCES_AT_ONCE = 2000
_PAGE = Path(__file__).parent / "page"
# Spelled out, since Windows takes media types from its registry, and often has these wrong.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_SEND_JSON = "Send JSON as application/json, in the form that /openapi.json gives."
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Problem} for status in (400, 403, 404, 408, 409, 422, 503)
}


def make_app(model: Model, hosts: Collection[str] | None, origins: Collection[str]) -> ASGIApp:
    # FastAPI's own documentation pages would fetch scripts from elsewhere.
    app = FastAPI(
        title="ciyi", version=version("ciyi"), docs_url=None, redoc_url=None, responses=_PROBLEMS
    )
    lanes = Lanes(model)

    @app.get("/health", response_model=schemas.Health)
    async def health() -> Response:
        return json_reply({"status": "ok", "words": len(model.entries)})

    @app.post("/api/tag", response_model=list[schemas.TaggedLine])
    async def tag(request: schemas.TagRequest) -> Response:
        """One record for each line of the text."""
        items = text_items(request.text)
        words = None if request.words is None else tuple(request.words)
        selection = Selection(words, request.all, request.min_confidence)

        def reply_parts(tagged: Iterable[tuple[Item, list[Word]]]) -> Iterator[bytes]:
            return json_list(
                json_parts(tag_record(item.line, item.text, []), found, request.ranking)
                for item, found in tagged
            )

        if len(request.text) <= LONGEST_SHORT:
            tags = await lanes.tag(items, selection)
            parts = reply_parts(zip(items, tags, strict=True))
            return Response(b"".join(parts), media_type="application/json")
        found = (own for chunk in chunked(items) for own in tag_items(model, chunk, selection))
        parts = reply_parts(zip(items, found, strict=True))
        return await lanes.run(len(request.text), lambda: SpooledReply(parts))

    @app.post("/api/pinyin", response_model=list[schemas.ReadLine])
    async def pinyin(request: schemas.PinyinRequest) -> Response:
        """One record for each line of the text."""
        readings, layout = Readings(request.style, request.sandhi), Layout("jsonl")
        records = (
            [json_bytes(layout.record(item, "syllables", found))]
            for chunk in chunked(text_items(request.text))
            for item, found in readings.read(model, chunk)
        )
        return await lanes.run(len(request.text), lambda: SpooledReply(json_list(records)))

    @app.post("/api/predict", response_model=list[schemas.Prediction])
    async def predict(request: schemas.PredictRequest) -> Response:
        """One record for each instance. A target that can't be located in its text is a 409."""

        def answer() -> Response:
            try:
                _, instances = read_instances([one.model_dump() for one in request.instances])
            except CiyiError as error:
                raise Refusal(409, str(error)) from None
            records = (
                [json_bytes(prediction_record(instance.id, word))]
                for chunk in chunks(instances, _INSTANCES_AT_ONCE)
                for instance, word in zip(chunk, model.answer(chunk), strict=True)
            )
            return SpooledReply(json_list(records))

        characters = sum(len(instance.text) or 1 for instance in request.instances)
        if characters > limits.REQUEST_CHARACTERS:
            raise Refusal(422, TOO_LARGE)
        return await lanes.run(characters, answer)

    @app.get("/api/senses", response_model=list[Sense])
    async def senses(
        word: Annotated[str, Query(max_length=limits.WORD_CHARACTERS, examples=["还"])],
    ) -> Response:
        """A word's senses, in either script."""
        if not (found := model.senses(word)):
            raise Refusal(404, f"The model has no entry for {word}.")
        return json_reply([asdict(sense) for sense in found])

    @app.get("/api/dictionary", response_model=schemas.LookUp)
    async def dictionary(
        word: Annotated[str, Query(max_length=limits.WORD_CHARACTERS, examples=["护照"])],
    ) -> Response:
        """A word's dictionary entries, in either script. There may be none."""
        entries = await lanes.run(len(word), lambda: model.look_up(word))
        return json_reply({"entries": [e._asdict() for e in entries], "credit": credit_of(model)})

    app.include_router(reader_routes(model, lanes))
    for path in _PAGE.iterdir():
        _serve_file(app, path)
    app.exception_handler(Refusal)(_refused)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(400)(_unreadable)
    app.exception_handler(CiyiError)(_unusable)
    guarded = Guard(app, hosts, origins)
    if not origins:
        return guarded
    return CORSMiddleware(guarded, list(origins), allow_methods=["GET", "POST"])


def _serve_file(app: FastAPI, path: Path) -> None:
    content = path.read_bytes()

    @app.get("/" if path.name == "index.html" else f"/{path.name}", include_in_schema=False)
    async def file() -> Response:
        return Response(content, media_type=_MEDIA_TYPES.get(path.suffix))


async def _refused(request: Request, refusal: Refusal) -> Response:
    return refusal.response()


async def _unusable(request: Request, error: CiyiError) -> Response:
    return Refusal(422, str(error)).response()


async def _unreadable(request: Request, error: Exception) -> Response:
    """FastAPI's own reply to a body that it can't parse gives no cause."""
    if isinstance(error.__cause__, UnicodeError):
        return Refusal(
            422,
            "The body is not UTF-8; it may be GBK or Big5. Encode it as UTF-8, or write "
            "Chinese as \\uXXXX escapes.",
        ).response()
    return Refusal(422, f"The body is not JSON that can be read. {_SEND_JSON}").response()


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    """The causes in a line, without the input that FastAPI would send back."""
    found = error.errors()[:10]
    if any(one["type"] == "string_too_long" and one["loc"][-1] == "text" for one in found):
        return Refusal(422, TOO_LARGE).response()
    causes = "; ".join(f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in found)
    return Refusal(422, f"{causes}. {_SEND_JSON}").response()
