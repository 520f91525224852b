"""From plain data to YAML that people will read and edit."""

import re
from typing import Any

import yaml

WIDTH = 110

_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def plain(value: Any) -> Any:
    """A tree without its places, and with numbers and switches that will be written with no quotes."""
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, str):
        return int(value) if _PLAIN_NUMBER.fullmatch(value) else {"true": True, "false": False}.get(value, str(value))
    return value


def _dump(value: Any, is_flow: bool | None, width: int) -> str:
    return yaml.safe_dump(value, default_flow_style=is_flow, width=width, sort_keys=False, allow_unicode=True)


def on_one_line(value: Any) -> str:
    """Such as `{use: padawan, count: 2}`."""
    return _dump([value], True, 10**9).strip()[1:-1]  # in a list, since a lone value is followed by an end mark


def as_file(document: dict[str, Any], width: int = WIDTH) -> str:
    """Each key starts a line. Beneath it, what holds only single values goes in brackets."""
    parts = (
        _dump({key: value}, None if isinstance(value, dict | list) else False, width) for key, value in document.items()
    )
    return "".join(parts)
