"""What every command's result starts with. It is by itself so that those that play no fights load no engine."""

from pydantic import BaseModel

from sim.scenario.files.formats import FORMAT
from sim.version import __version__


class Result(BaseModel):
    format: int = FORMAT
    version: str = __version__
    command: str
