import pytest
from hypothesis import settings

from sim.cli import main

pytest.register_assert_rewrite("tests.invariants")

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture
def holotable(capsys):
    """Runs a command in this process, checks its exit status, and returns its `out` and `err`."""

    def call(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main([str(each) for each in arguments])
        printed = capsys.readouterr()
        assert (ended.value.code or 0) == status, printed.err
        return printed

    return call
