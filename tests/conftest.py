import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.invariants")

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")
