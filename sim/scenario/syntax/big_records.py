"""The JSON records that studies save, read as scenarios. Their figures can fill any number of bytes."""

import json
import re
from typing import Any

_OPENING = re.compile(r'\s*\{\s*"format"\s*:\s*\d+\s*,\s*"version"\s*:\s*"[^"]*"\s*,\s*"command"\s*:')
_KEPT = ("format", "command", "scenario", "scenarios")


def is_record(source: bytes) -> bool:
    """By its first keys, so that any other file of great size is refused unread."""
    head = source[:1000]
    return _OPENING.match(head.decode(json.detect_encoding(head), errors="replace")) is not None


def without_figures(source: bytes) -> dict[str, Any]:
    record = json.loads(source)
    return {key: record[key] for key in _KEPT if key in record}
