"""From plain data to YAML that people will read and edit."""

import re
from typing import Any

import yaml

WIDTH = 110

_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


class _Dumper(yaml.SafeDumper):
    """Quotes text that any YAML reader would take for something else, such as `off`."""


class _TextDumper(yaml.SafeDumper):
    """Quotes only what our own parser needs quoted, which reads `off` and `+1` as text."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012 - PyYAML's own way to start with none


for _dumper in (_Dumper, _TextDumper):  # to our parser it is null in any letter case
    _dumper.add_implicit_resolver("tag:yaml.org,2002:null", re.compile("(?i)(null|~|)$"), ["n", "N", "~", ""])


def plain(value: Any) -> Any:
    """A tree without its places, and with numbers and switches that will be written with no quotes."""
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, str):
        return int(value) if _PLAIN_NUMBER.fullmatch(value) else {"true": True, "false": False}.get(value, str(value))
    return value


def _dump(value: Any, is_flow: bool | None, width: int, dumper: type[yaml.SafeDumper] = _Dumper) -> str:
    return yaml.dump(value, Dumper=dumper, default_flow_style=is_flow, width=width, sort_keys=False, allow_unicode=True)


def on_one_line(value: Any, *, as_typed: bool = False) -> str:
    """Such as `{use: padawan, count: 2}`. `as_typed` is for a value that is all text, to give it the fewest quotes."""
    in_list = _dump([value], True, 10**9, _TextDumper if as_typed else _Dumper)  # a lone value would get an end mark
    return in_list.strip()[1:-1]


def as_file(document: dict[str, Any], width: int = WIDTH) -> str:
    """Each key starts a line. Beneath it, what holds only single values goes in brackets."""
    parts = (
        _dump({key: value}, None if isinstance(value, dict | list) else False, width) for key, value in document.items()
    )
    return "".join(parts)
