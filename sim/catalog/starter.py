"""A first scenario or party file, and the schema that helps an editor with it."""

import json
import os
from pathlib import Path
from typing import Literal

from sim.catalog.schema import schema
from sim.errors import BadInput
from sim.studies.common.base_result import Result
from sim.writing import Where, write_all

STARTER = Path(__file__).parent / "starter.yaml"
PARTY_STARTER = STARTER.with_name("starter-party.yaml")
SCHEMA_FILE = "holotable.schema.json"


class NewResult(Result):
    command: Literal["new"] = "new"
    text: str
    file: str | None = None
    schema_file: str | None = None


def schema_text() -> str:
    return json.dumps(schema().json_schema, indent=2) + "\n"


def new(file: Where | None = None, *, party: bool = False) -> NewResult:
    """A commented scenario that runs, or a `party` to fill in. With `file`, it is written there, beside its schema.

    Nothing is ever replaced: a schema that is there already is kept, and an existing `file` is refused.
    """
    starter = PARTY_STARTER if party else STARTER
    text = f"# yaml-language-server: $schema={SCHEMA_FILE}\n{starter.read_text(encoding='utf-8')}"
    if file is None:
        return NewResult(text=text)
    path = Path(os.path.expanduser(file))
    if os.path.isdir(path) or os.fspath(file).endswith(("/", os.sep)) or path.name.strip() in ("", "..", SCHEMA_FILE):
        what, example = ("party", "--party party.yaml") if party else ("scenario", "ambush.yaml")
        raise BadInput(f"{file}: name a file for the {what}, as in: holotable new {example}")
    path = path if path.suffix else path.with_name(f"{path.name}.yaml")
    if os.path.lexists(path):
        raise BadInput(f"{path}: this file exists already, and is left as it is; choose another name")
    beside = path.with_name(SCHEMA_FILE)
    write_all({path: text} | ({} if os.path.lexists(beside) else {beside: schema_text()}))
    return NewResult(text=text, file=str(path), schema_file=str(beside))
