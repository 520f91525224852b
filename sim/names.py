"""Names as people type them: how they are compared, shown safely, and guessed at."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")  # pasted along with text from other programs

_SYNONYMS = {
    "kind": "only",
    "range": "reach",
    "reach": "range",
    "duration": "lasts",
    "bonus_rating": "bonus",
    "when": "if",
    "condition": "if",
    "run": "advance",
    "takes_wound": "wounded",
}


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(_INVISIBLE.sub("", text).split()))


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared: letter case, spaces and hyphens make no difference."""
    return "_".join(unicodedata.normalize("NFKC", printable(name)).casefold().replace("-", " ").split())


@lru_cache(maxsize=8192)
def unaccented(name: str) -> str:
    """The form in which names are searched for. As names, Zoe and Zoë stay apart."""
    return "".join(letter for letter in unicodedata.normalize("NFD", fold(name)) if not "\u0300" <= letter <= "\u036f")


def nearest(word: object, options: Iterable[str]) -> str | None:
    exact = {fold(option): option for option in options}
    known = {unaccented(name): option for name, option in exact.items()}
    typed = unaccented(str(word)[:80])
    if (same := exact.get(fold(str(word)[:80]))) is not None:
        return same
    if typed not in known and _SYNONYMS.get(typed) in known:
        return known[_SYNONYMS[typed]]
    starting = [name for name in known if len(typed) > 2 and name.startswith(typed)]  # dex
    holding = [name for name in known if len(typed) > 3 and typed in name]  # saber
    close = (
        get_close_matches(typed, known, n=1, cutoff=0.85)  # a slip of one letter
        or get_close_matches(typed, starting or holding, n=1, cutoff=0)
        or get_close_matches(typed, known, n=1, cutoff=0.65)
    )
    return known[close[0]] if close else None


def suggest(word: object, options: Iterable[str]) -> str:
    """The end of a message about a wrong name: the nearest right one, or else what there is."""
    names = list(dict.fromkeys(options))
    if close := nearest(word, names):
        return f"; did you mean {close}?"
    if not names:
        return "; there are none here"
    return f"; use one of: {', '.join(names[:30])}{', ...' if len(names) > 30 else ''}"
