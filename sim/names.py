"""Names as people type them: how they are compared, shown safely, written in a sentence, and guessed at."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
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

_PROPER = ("jedi", "sith", "force", "wookiee", "imperial", "mandalorian")
_OWN_PLURAL = ("jedi", "sith", "nexu")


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


def _plural(word: str) -> str:
    if word.lower() in _OWN_PLURAL or not word[-1].isalpha() or re.search("([^su]s|men)$", word):
        return word
    if re.search("(?<!hu)(?<!sha)man$", word):
        return f"{word[:-3]}men"
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def noun(name: str, count: float = 1) -> str:
    """A name inside a sentence: Jedi knight, or stormtroopers. One with capitals of its own stays as typed."""
    words = name.replace("_", " ").split()
    if not name.islower():
        return " ".join(words) or name
    words = [word.upper() if re.search(r"\d", word) and len(word) < 7 else word for word in words]  # R2-D2
    words = [capital(word) if word in _PROPER else word for word in words]
    if count != 1:
        head = words.index("of", 1) - 1 if "of" in words[1:] else -1
        words[head] = _plural(words[head])
    return " ".join(words)


def spoken(name: str, count: float = 1) -> str:
    """A name as people write it: Jedi knight, or Stormtroopers. One with capitals of its own stays as typed."""
    return capital(noun(name, count)) if name.islower() else noun(name)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def possessive(name: str) -> str:
    return f"{name}'" if re.search("[^su]s$", name) else f"{name}'s"


def listed(words: Sequence[str], joint: str = "and") -> str:
    """Such as: Dax, Mira and Kael."""
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if words[1:] else "".join(words)


def some(count: int, thing: str, things: str = "") -> str:
    return f"{count} {thing if abs(count) == 1 else things or thing + 's'}"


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
