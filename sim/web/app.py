"""The routes. The server keeps none of the user's work: each request carries the texts."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any

from fastapi import Body, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from sim.errors import BadInput
from sim.report.view import html_report
from sim.studies.replay.replay import replay
from sim.web import catalog, limits
from sim.web.adventures import adventure_ratings
from sim.web.blanks import BLANKS
from sim.web.documents import Document, Files, Playing
from sim.web.editing import Editing
from sim.web.estimate import Kernel, estimates
from sim.web.guards import Guard
from sim.web.jobs import Jobs
from sim.web.outline import outline
from sim.web.outline.rules import switches
from sim.web.points import Pointing
from sim.web.pricing import PriceLists
from sim.web.questions import AnyQuestion
from sim.web.sentences.forms import grammar
from sim.web.shelving import Exporting, Importing, Renaming
from sim.web.watching import told


class Uploads(BaseModel):
    files: Files


class Estimating(Playing):
    pin: Document | None = None


class Replaying(Playing):
    fight: int


def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        messages = [f"{each['loc'][-1]}: {each['msg'].removeprefix('Value error, ')}" for each in error.errors()]
    else:
        messages = [problem.message for problem in error.problems] if isinstance(error, BadInput) else []
    body = json.dumps({"problems": [{"message": message} for message in messages]})
    return Response(body, 422, media_type="application/json")


def create_app() -> FastAPI:
    kernel, jobs = Kernel(), Jobs()
    prices = PriceLists(kernel)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        jobs.cancel_all()
        prices.drop_all()

    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None, lifespan=lifespan)
    app.add_middleware(prices.lull.around)
    app.add_middleware(Guard)
    app.add_exception_handler(BadInput, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)

    @app.get("/api/library")
    def library() -> Response:
        stated = {key.lower(): value for key, value in vars(limits).items() if key.isupper()}
        return JSONResponse(
            catalog.bundled() | {"switches": switches(), "grammar": grammar(), "limits": stated, "blanks": BLANKS}
        )

    @app.post("/api/files")
    def files(request: Uploads) -> Response:
        return JSONResponse(catalog.uploaded(request.files))

    @app.post("/api/import")
    def take_in(request: Importing) -> Response:
        return JSONResponse(request.imported())

    @app.post("/api/export")
    def export(request: Exporting) -> Response:
        return Response(request.zipped(), media_type="application/zip")

    @app.post("/api/rename")
    def rename(request: Renaming) -> Response:
        return JSONResponse(request.renamed())

    @app.post("/api/edit")
    def edit(request: Editing) -> Response:
        edited = request.edited()
        return JSONResponse(outline(edited) | {"followers": request.followers(edited)})

    @app.post("/api/estimate")
    def estimate(request: Estimating) -> Response:
        """A line of JSON for each look. Play stops when the page hangs up."""
        kernel.check()
        subjects = (request.pin.scenario, request.scenario) if request.pin else (request.scenario,)
        lines = (json.dumps(each) + "\n" for each in estimates(kernel, subjects, request.seed, request.runs))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    @app.post("/api/adventure")
    def rate_adventure(request: Playing) -> Response:
        """Likewise, for each fight of an adventure."""
        kernel.check()
        lines = (json.dumps(each) + "\n" for each in adventure_ratings(kernel, request))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    @app.post("/api/points")
    def points(request: Pointing) -> Response:
        return JSONResponse(request.answer(prices))

    @app.post("/api/replay")
    def watch(request: Replaying) -> Response:
        result = replay(request.scenario, request.seed, request.fight)
        if len(result.events) > limits.MOST_EVENTS:
            raise BadInput(f"this fight has more than {limits.MOST_EVENTS:,} events; use `holotable replay`")
        return JSONResponse(result.model_dump(mode="json", exclude={"scenario"}) | told(result, request.scenario))

    @app.post("/api/jobs")
    def ask(question: Annotated[AnyQuestion, Body(discriminator="ask")]) -> dict[str, Any]:
        return jobs.start(question.work(kernel), question.id).status()

    @app.get("/api/jobs/{id}")
    def progress(id: str) -> dict[str, Any]:
        return jobs.find(id).status()

    @app.get("/api/jobs/{id}/report")
    def report(id: str) -> dict[str, str]:
        if (answer := jobs.find(id).answer) is None:
            raise BadInput("this question has no answer yet")
        return {"html": html_report(answer.result)}

    @app.post("/api/jobs/{id}/cancel")
    def cancel(id: str) -> dict[str, Any]:
        jobs.find(id).cancelled.set()
        return {}

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app
