"""The routes. Each builds its answer with the code that the command line uses."""

import asyncio
from collections.abc import Collection
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from ciyi import limits
from ciyi.corpus.items import Selection
from ciyi.corpus.reading import text_items
from ciyi.errors import CiyiError
from ciyi.formats.sources import read_instances
from ciyi.formats.writers import json_bytes, prediction_record, tag_record
from ciyi.model import Model
from ciyi.records import Sense
from ciyi.server import schemas
from ciyi.server.guard import TOO_LARGE, Guard, Refusal
from ciyi.server.lanes import Lanes

_PAGE = Path(__file__).parent / "page"
# Spelled out, since Windows takes media types from its registry, and often has these wrong.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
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
        return _json({"status": "ok", "words": len(model.entries)})

    @app.post("/api/tag", response_model=list[schemas.TaggedLine])
    async def tag(request: schemas.TagRequest) -> Response:
        """One record for each line of the text."""
        items = text_items(request.text)
        words = None if request.words is None else tuple(request.words)
        tagged = await lanes.tag(items, Selection(words, request.all, request.min_confidence))

        def answer() -> Response:
            pairs = zip(items, tagged, strict=True)
            return _json([tag_record(i.line, i.text, found, request.ranking) for i, found in pairs])

        return answer() if len(request.text) < 1000 else await asyncio.to_thread(answer)

    @app.post("/api/predict", response_model=list[schemas.Prediction])
    async def predict(request: schemas.PredictRequest) -> Response:
        """One record for each instance. A target that can't be located in its text is a 409."""

        def answer() -> Response:
            try:
                _, instances = read_instances([one.model_dump() for one in request.instances])
            except CiyiError as error:
                raise Refusal(409, str(error)) from None
            pairs = zip(instances, model.answer(instances), strict=True)
            return _json([prediction_record(instance.id, word) for instance, word in pairs])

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
        return _json([asdict(sense) for sense in found])

    for path in _PAGE.iterdir():
        _serve_file(app, path)
    app.exception_handler(Refusal)(_refused)
    app.exception_handler(RequestValidationError)(_invalid)
    guarded = Guard(app, hosts, origins)
    if not origins:
        return guarded
    return CORSMiddleware(guarded, list(origins), allow_methods=["GET", "POST"])


def _serve_file(app: FastAPI, path: Path) -> None:
    content = path.read_bytes()

    @app.get("/" if path.name == "index.html" else f"/{path.name}", include_in_schema=False)
    async def file() -> Response:
        return Response(content, media_type=_MEDIA_TYPES.get(path.suffix))


def _json(value: object) -> Response:
    return Response(json_bytes(value), media_type="application/json")


async def _refused(request: Request, refusal: Refusal) -> Response:
    return refusal.response()


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    """The causes in a line, without the input that FastAPI would send back."""
    found = error.errors()[:10]
    if any(one["type"] == "string_too_long" and one["loc"][-1] == "text" for one in found):
        return Refusal(422, TOO_LARGE).response()
    causes = "; ".join(f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in found)
    mend = "Send JSON as application/json, in the form that /openapi.json gives."
    return Refusal(422, f"{causes}. {mend}").response()
