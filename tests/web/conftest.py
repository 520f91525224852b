import json
import os
import threading
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient

from sim.engine.kernel import compiler
from sim.web import pricing, server
from sim.web.app import create_app
from tests.web.table import PATROL, Table, chromium_path


@pytest.fixture(autouse=True)
def no_pricing(monkeypatch):
    """Every party that a test opens would otherwise be priced, which takes many seconds."""
    monkeypatch.setattr(pricing, "QUIET", float("inf"))
    monkeypatch.setattr(pricing, "PATIENCE", 0)


@pytest.fixture(scope="session")
def client():
    compiler.load()
    with TestClient(create_app(), base_url="http://127.0.0.1:8766") as client:
        yield client


@contextmanager
def serving(port):
    compiler.load()
    with server.listen(port) as listener:
        running = server.server()
        thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield server.url_of(listener)
        finally:
            running.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def url():
    with serving(0) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    give_up = pytest.fail if os.environ.get("HOLOTABLE_REQUIRE_BROWSER") else pytest.skip
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        give_up("the browser tests need the playwright package")
    if not chromium_path():
        give_up("the browser tests need chromium, chromium-browser or google-chrome on the PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@contextmanager
def visit(browser, url, folder, stored):
    """Whatever the test does, the page may log no fault and ask nothing of any other address."""
    origins = [{"origin": url.rstrip("/"), "localStorage": stored}] if stored else []
    with browser.new_context(viewport={"width": 1360, "height": 900}, storage_state={"origins": origins}) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "status of 422" in message.text or faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(url)
        yield Table(page, folder).settled()
    assert faults == []


@pytest.fixture
def newcomer(browser, url, tmp_path):
    with visit(browser, url, tmp_path, None) as table:
        yield table


@pytest.fixture
def table(browser, url, tmp_path):
    """A GM who comes back to the patrol. What browsers hold in this form must go on opening."""
    work = {"name": "patrol.yaml", "text": PATROL, "seed": 7, "runs": 1000}
    with visit(browser, url, tmp_path, [{"name": "holotable-1", "value": json.dumps(work)}]) as table:
        yield table
