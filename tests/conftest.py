from importlib.util import find_spec
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from sim.cli import main
from sim.engine.kernel.compiler import NoNumba

pytest.register_assert_rewrite("tests.invariants")

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Where numba is not installed, a test that turns out to need the kernel is skipped."""
    try:
        return (yield)
    except Exception as error:
        if not find_spec("numba") and any(isinstance(each, NoNumba) for each in (error, error.__cause__)):
            pytest.skip("this needs the kernel, and numba is not installed")
        raise


pytest_runtest_setup = pytest_runtest_call


@pytest.fixture(autouse=True)
def drawn_seeds(request, monkeypatch):
    """A study that is given no seed draws the same ones each time that its test runs."""
    lots = Random(request.node.nodeid)
    monkeypatch.setattr("sim.studies.common.results.secrets", SimpleNamespace(randbelow=lots.randrange))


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
