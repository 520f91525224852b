"""Words of a suggested command, quoted so that it can be pasted."""

import re
import shlex
import sys


def _for_windows(word: str) -> str:
    """subprocess.list2cmdline would not do: it leaves bare what cmd.exe obeys, such as & and |."""
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)  # a backslash is special only before a quote
    return '"' + doubled.replace('"', '""') + '"'


def shell_words(*words: str) -> str:
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, words))
