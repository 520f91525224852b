"""Reading a saved result back."""

import json
from pathlib import Path

from pydantic import ValidationError

from sim.errors import BadInput, Place, Problem, quote
from sim.report.view import saved_studies, view_of
from sim.scenario.files.formats import FORMAT
from sim.studies.common.base_result import Result
from sim.writing import Where


def open_result(path: Where) -> Result:
    """The result that `save`, `--out` or `--json` wrote, as the study returned it."""

    def refused(message: str, line: int = 0, column: int = 0) -> BadInput:
        return BadInput(Problem(message, Place(str(path), line, column)))

    wanted = "name the .json file that a study saved"
    try:
        saved = json.loads(Path(path).expanduser().read_bytes())
    except OSError as error:
        raise refused(f"cannot read this file ({error.strerror}); {wanted}") from None
    except json.JSONDecodeError as error:
        raise refused(f"this is not JSON ({error.msg}); {wanted}", error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        raise refused(f"this is not JSON; {wanted}") from None
    if not isinstance(saved, dict) or "format" not in saved:
        raise refused(f"this is not a saved result; {wanted}")
    if saved["format"] not in range(1, FORMAT + 1):
        raise refused(f"this result has format {quote(saved['format'])}; open it with a newer Holotable")
    if (view := view_of(str(saved.get("command")))) is None:
        raise refused(f"this is not the result of a study ({saved_studies()})")
    try:
        result: Result = view.read(saved)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise refused(f"this result is damaged ({where}: {first['msg'].lower()}); run the study again") from None
    return result
