"""Reading a saved result back."""

import json
from pathlib import Path

from pydantic import ValidationError

from sim.errors import BadInput, Place, Problem, quote
from sim.scenario.files.formats import FORMAT
from sim.studies.balance.balance import BalanceResult
from sim.studies.build.build import BuildResult
from sim.studies.common.results import Result
from sim.studies.compare import CompareResult
from sim.studies.levers import LeversResult
from sim.studies.rate.rate import RateResult
from sim.studies.run import AdventureResult, RunResult
from sim.studies.sweep.sweep import SweepResult
from sim.writing import Where

STUDIES: dict[str, type[Result]] = {
    model.model_fields["command"].default: model
    for model in (RunResult, RateResult, BuildResult, BalanceResult, CompareResult, SweepResult, LeversResult)
}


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
    if (model := STUDIES.get(str(saved.get("command")))) is None:
        raise refused(f"this is not the result of a study ({', '.join(STUDIES)})")
    try:
        return (AdventureResult if model is RunResult and "encounters" in saved else model).model_validate(saved)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise refused(f"this result is damaged ({where}: {first['msg'].lower()}); run the study again") from None
