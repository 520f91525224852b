"""What the server refuses. These requests never leave the process."""

import json
import threading

import pytest
from fastapi.testclient import TestClient

import sim
from sim.errors import BadInput
from sim.web import limits
from sim.web.app import create_app
from sim.web.jobs import Jobs
from tests.web.table import CREW, PATROL

PLAY = {"text": PATROL, "seed": 1, "runs": 20}


@pytest.mark.parametrize(
    "host",
    ["other.example", "localhost.other.example:8766", "127.0.0.1.other.example", "x@localhost", "192.0.2.1", "["],
)
def test_a_foreign_host_is_refused(client, host):
    assert client.get("/", headers={"host": host}).status_code == 403
    assert client.post("/api/edit", json=PLAY, headers={"host": host}).status_code == 403


@pytest.mark.parametrize("host", ["localhost:8766", "LOCALHOST", "127.0.0.1:9000", "[::1]:8766"])
def test_this_computers_own_names_are_served(client, host):
    assert client.post("/api/edit", json=PLAY, headers={"host": host, "origin": f"http://{host}"}).status_code == 200


def test_with_another_address_that_address_is_served_and_no_other():
    client = TestClient(create_app(), base_url="http://192.0.2.1:8766")
    assert client.get("/").status_code == 200
    assert client.get("/", headers={"host": "192.0.2.2:8766"}).status_code == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://127.0.0.1:9999"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"content-type": "text/plain"}, 415),
        ({"content-type": "application/x-www-form-urlencoded"}, 415),
    ],
)
def test_a_cross_site_post_is_refused(client, headers, status):
    response = client.post(
        "/api/edit", content=json.dumps(PLAY), headers={"content-type": "application/json"} | headers
    )
    assert response.status_code == status


def test_the_page_may_load_only_its_own_files_and_has_no_api_pages(client):
    assert "default-src 'none'; script-src 'self';" in client.get("/").headers["content-security-policy"]
    for path in ("/docs", "/redoc", "/openapi.json", "/%2e%2e/app.py"):
        assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    "line",
    [
        "include: [FILE]",
        "extends: FILE",
        "rules: FILE",
        "rules: gritty+FILE",
        "rules: {extends: FILE}",
        "combatants: {padawan: {extends: padawan, rules: FILE}}",
    ],
)
def test_an_upload_cannot_read_files(client, tmp_path, line):
    (secret := tmp_path / "private.yaml").write_text("only_in_that_file: 1\n")
    text = f"{line.replace('FILE', str(secret))}\nsides: {{a: [padawan], b: [stormtrooper]}}\n"
    through = {"text": "extends: inner.yaml", "files": {"inner.yaml": text}, "edit": {"do": "open"}}
    for route, request in (
        ("edit", {"text": text, "edit": {"do": "open"}}),
        ("edit", through),
        ("files", {"files": {"outer.yaml": "extends: inner.yaml", "inner.yaml": text}}),
        ("estimate", PLAY | {"text": text}),
        ("estimate", PLAY | {"pin": {"text": text}}),
        ("replay", PLAY | {"text": text, "fight": 0}),
        ("jobs", PLAY | {"text": text, "ask": "levers"}),
    ):
        said = client.post(f"/api/{route}", json=request).text
        assert "is not bundled" in said and "only_in_that_file" not in said


def finished(client, question):
    job = client.post("/api/jobs", json=PLAY | question).json()
    while job["state"] == "running":
        threading.Event().wait(0.02)
        job = client.get(f"/api/jobs/{job['id']}").json()
    return job


def test_names_in_edits_and_questions_are_never_taken_for_files(client, tmp_path):
    (secret := tmp_path / "private.yaml").write_text("ten_hits: 1\n")
    for edit in ({"do": "rule_set", "on": True}, {"do": "party"}):
        assert "is not bundled" in client.post("/api/edit", json=PLAY | {"edit": edit | {"name": str(secret)}}).text
    assert "is not bundled" in finished(client, {"ask": "compare", "sets": [{"name": str(secret)}]})["message"]
    assert (
        "not on your shelf"
        in finished(client, {"ask": "build", "difficulty": "hard", "source": str(secret)})["message"]
    )


@pytest.mark.parametrize(
    ("route", "request_", "words"),
    [
        ("edit", {"text": "#" * (limits.LARGEST_FILE + 1)}, "200,000 bytes"),
        ("edit", {"text": "#" * limits.LARGEST_REQUEST}, "8,000,000 bytes"),
        ("files", {"files": {f"{number}.yaml": "" for number in range(201)}}, "the shelf holds 200"),
        ("estimate", PLAY | {"runs": limits.MOST_RUNS + 1}, "1000000"),
        ("estimate", PLAY | {"text": PATROL.replace("count: 2", "count: 300")}, "limit of 300"),
        ("jobs", PLAY | {"text": PATROL + "rules: {max_rounds: 301}", "ask": "levers"}, "limit of 300"),
        ("replay", PLAY | {"fight": -1}, "from 0"),
    ],
)
def test_what_is_past_a_limit_is_refused_with_the_limit(client, route, request_, words):
    response = client.post(f"/api/{route}", json=request_)
    assert response.status_code in (413, 422)
    assert words in response.json()["problems"][0]["message"]


def test_only_two_jobs_run_at_once_and_none_for_ever():
    jobs = Jobs()

    def endless(job):
        while True:
            job.advance(1)
            threading.Event().wait(0.005)

    first, second = jobs.start(endless), jobs.start(endless)
    with pytest.raises(BadInput, match="2 questions"):
        jobs.start(endless)
    first.cancelled.set()
    second.deadline = 0
    while "running" in (first.state, second.state):
        threading.Event().wait(0.005)
    assert (first.state, second.state) == ("cancelled", "failed")
    assert "10 minutes" in second.message
    jobs.start(lambda job: None)


def test_questions_can_draw_on_uploaded_files(client):
    files = {"crew.yaml": CREW, "ours.yaml": "ten_hits: 1"}
    built = finished(client, {"files": files, "ask": "build", "difficulty": "hopeless", "source": "crew.yaml"})
    enemies = sim.load_text(built["answer"]["offers"][0]["text"]).sides["patrol"].members
    assert {each.use for each in enemies} <= {"old_hand", "kessa", "stowaway"}
    compared = finished(client, {"files": files, "ask": "compare", "sets": [{"name": "ours", "source": "ours.yaml"}]})
    [row] = sim.compare(sim.load_text(PATROL), {"ten_hits": 1}, 20, 1).rows
    assert compared["answer"]["tables"][0]["rows"][0]["interval"] == list(row.interval)
    assert "Ours" in client.get(f"/api/jobs/{compared['id']}/report").json()["html"].title()
