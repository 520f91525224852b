"""Printing a result for the terminal, or as JSON."""

import sys
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel

from sim.report.formats.json_text import json_text
from sim.report.formats.page import Page, in_brief
from sim.report.formats.terminal import print_page

Shown = TypeVar("Shown", bound=BaseModel)


def show(result: Shown, page: Callable[[Shown], Page], as_json: bool, details: bool = False) -> None:
    if as_json:
        sys.stdout.write(json_text(result))
    else:
        print_page(page(result) if details else in_brief(page(result)))
