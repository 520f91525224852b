"""Checking pieces of a draft against their models, and gathering every fault with its place in the file."""

import json
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sim.errors import BadInput, Place, Problem, keep_problems
from sim.names import nearest
from sim.scenario.files.drafts import Draft
from sim.scenario.messages import explain, unknown_name
from sim.scenario.model.values import Model, Names
from sim.scenario.syntax.tree import Text, place_of, trace

Checked = TypeVar("Checked", bound=Model)

MOST_RESOLVED = 5_000_000  # characters, with all that is inherited written out

_as_json = json.JSONEncoder(default=str, check_circular=False).encode


@lru_cache(maxsize=2048)
def _validated(model: type[Model], body: str, names: Names) -> Model:
    """Cached by content, so that a sweep checks each value once."""
    return model.model_validate(json.loads(body), context=names)


class Checker:
    """Faults are kept until `finish` raises them all, so that the user can mend a file in one go."""

    def __init__(self, draft: Draft, names: Names, problems: list[Problem] | None) -> None:
        self.draft = draft
        self.names = names
        self.problems = list(problems or ())
        self.resolved = 0

    def finish(self) -> None:
        if self.problems:
            raise BadInput(*self.problems)

    def checked(self, model: type[Checked], body: Any, label: str = "", place: Place | None = None) -> Checked:
        """`validate` and `finish`, for a piece that stands alone."""
        found = self.validate(model, body, label, place)
        self.finish()
        assert found is not None
        return found

    def complain(self, message: str, node: object) -> None:
        keep_problems(self.problems, Problem(message, place_of(node, self.draft.place)))

    def validate(
        self,
        model: type[Checked],
        body: Any,
        label: str,
        place: Place | None,
        names: Names | None = None,
        more_keys: tuple[str, ...] = (),
        *,
        is_whole: bool = True,
    ) -> Checked | None:
        """With `is_whole` false, part of the body is missing, and faults that this could explain are left out."""
        text, names = _as_json(body), names or self.names
        self.resolved += len(text)
        if self.resolved > MOST_RESOLVED:
            limit = f"with extends written out, this is over {MOST_RESOLVED:,} characters, which is the limit"
            raise BadInput(Problem(limit, place or self.draft.place))
        try:
            checked = _validated(model, text, names)
        except ValidationError as failure:
            reported, errors = {problem.place for problem in self.problems}, failure.errors()
            for error in errors:
                if not self.is_a_consequence(error, errors, is_whole):
                    problem = self.problem(error, body, label, place, names, more_keys)
                    is_inherited = problem.place in reported and problem.place not in (None, place, self.draft.place)
                    if not is_inherited:
                        keep_problems(self.problems, problem)
            return None
        assert isinstance(checked, model)
        return checked if is_whole else None

    def is_a_consequence(self, error: ErrorDetails, errors: list[ErrorDetails], is_whole: bool) -> bool:
        if error["type"] == "missing":  # a misspelled key is one fault, not two
            strays = (other["loc"] for other in errors if other["type"] == "extra_forbidden")
            *within, key = error["loc"]
            is_meant = (
                key in ("use", "members") or "<mapping>" in within or nearest(loc[-1], [str(key)])
                for loc in strays
                if [*loc[:-1]] == within
            )
            return not is_whole or any(is_meant)
        if unknown_name(error):
            return not self.draft.is_whole
        return not is_whole and not error["loc"] and error["type"] == "value_error"

    def problem(
        self, error: ErrorDetails, body: Any, label: str, place: Place | None, names: Names, more_keys: tuple[str, ...]
    ) -> Problem:
        path = [step for step in error["loc"] if step not in ("[key]", "<text>", "<mapping>")]
        at_key = error["type"] == "extra_forbidden" or "[key]" in error["loc"]
        shown = path[:-1] if at_key or error["type"] == "missing" else path
        within = ".".join(str(step) for step in (label, *shown) if step not in ("", "members"))
        written, where = trace(body, path, place or self.draft.place, at_key=at_key)
        if isinstance(body, Text) and body.starts_line:
            where = body.place
        message = explain(error, None if at_key else written, names, more_keys if len(path) == 1 else ())
        return Problem(f"{within}: {message}" if within else message, where)
