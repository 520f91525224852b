"""Changing YAML text in place, so that its layout survives and each comment stays with its item.

`rewrite` mends the first difference between what the text says and what is wanted, and reads the
text again, until none is left. So what it returns is known to say what was meant.
"""

from collections.abc import Sequence
from typing import Any

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.syntax.tree import get
from sim.web.patching.matching import Matcher
from sim.web.patching.splices import Splicer
from sim.web.patching.values import as_text, flow, read

__all__ = ["as_text", "flow", "read", "rewrite"]

MOST_SPLICES = 500


def _spelled_like(want: Any, have: Any, new_names: set[str]) -> Any:
    """With each key but the `new_names` spelled as the text spells it."""
    if isinstance(want, dict) and isinstance(have, dict):
        spellings = {fold(key): key for key in have}
        want = {key if key in new_names else spellings.get(fold(key), key): item for key, item in want.items()}
        return {key: _spelled_like(item, get(have, key), new_names) for key, item in want.items()}
    if isinstance(want, list) and isinstance(have, list) and len(want) == len(have):
        return [_spelled_like(item, old, new_names) for item, old in zip(want, have, strict=True)]
    return want


def rewrite(text: str, wanted: dict[str, Any], renames: Sequence[tuple[str, str]] = ()) -> str:
    """`text`, changed as little as it takes for it to say `wanted`. `renames` are names that stand for one item."""
    have, wanted = read(text), as_text(wanted)
    matcher = Matcher(have, wanted, renames)
    for _ in range(MOST_SPLICES):
        if have == (want := _spelled_like(wanted, have, {new for _, new in renames})):
            return text
        if (mended := Splicer(text, matcher).mended(have, want)) is None:
            break
        try:
            have = read(text := mended)
        except BadInput:
            break
    raise BadInput("the form cannot make this change to YAML that is laid out like this; make it in the YAML tab")
