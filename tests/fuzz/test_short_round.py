"""A short, seeded round of the loader's fuzzer."""

import pytest

from sim import BadInput
from tests.fuzz.loader import KINDS, Fuzzer


@pytest.mark.parametrize("kind", KINDS)
def test_input_is_played_or_refused_with_a_message(kind):
    fuzzer = Fuzzer(seed=1)
    for _ in range(25):
        trial = getattr(fuzzer, kind)()
        given = next(trial)
        try:
            next(trial, None)
        except BadInput as error:
            assert str(error).encode(), given
        except Exception as error:
            error.add_note(f"given {given!a}")
            raise
