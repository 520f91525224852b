"""Every study as HTML, CSV, Markdown and terminal text."""

import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from itertools import product

import pytest
from markdown_it import MarkdownIt

import sim
from sim.report.formats import charts
from sim.report.formats.figures import Bar, Change, Rate
from sim.report.formats.markdown import markdown
from sim.report.formats.page import Grid, Line
from sim.report.formats.plots import Curves
from sim.report.formats.terminal import print_page
from sim.report.view import csv_text, html_report, page_of
from sim.studies.common.results import Estimate
from tests import stored_results
from tests.helpers import KNOWN_FIGHTS, stage
from tests.stored_results import ARMOR, NAMES, TITLE

every_study = pytest.mark.parametrize(
    "kind",
    ["run", "run-adventure", "rate", "build", "balance", "coach", "compare", "sweep", "levers", "matchups", "price"],
)


class Html(HTMLParser):
    """`texts` has, for each tag, the text that follows each one."""

    def __init__(self, source):
        super().__init__()
        self.source, self.texts, self.links, self.last = source, {"": [""]}, [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.texts.setdefault(tag, []).append("")
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]
        self.last = tag

    def handle_endtag(self, tag):
        self.last = ""

    def handle_data(self, data):
        self.texts[self.last][-1] += data


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return stored_results.results(tmp_path_factory.mktemp("studies"))


@pytest.fixture(scope="module")
def reports(results):
    return {kind: Html(html_report(result)) for kind, result in results.items()}


def rows_of(result):
    return list(csv.DictReader(io.StringIO(csv_text(result))))


@every_study
def test_html_is_one_offline_file_with_charts_and_a_fight_to_read(reports, kind):
    page = reports[kind]
    assert page.texts["svg"] and page.texts["table"]
    assert kind in ("matchups", "price") or page.texts["summary"]  # they have no one fight to tell
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert not re.search(r"https?:|@import|url\((?!#)", page.source)


@pytest.mark.parametrize(
    "kind", ["run", "run-adventure", "build", "balance", "coach", "compare", "sweep", "levers", "matchups", "price"]
)
def test_html_leads_with_the_answer(results, reports, kind):
    answer = next(line.text for line in page_of(results[kind]) if getattr(line, "tone", "") == "answer")
    assert reports[kind].texts["p"][1] == answer


@every_study
def test_names_stay_text_in_html_and_its_charts(reports, kind):
    texts = reports[kind].texts
    assert "script" not in texts
    assert any(TITLE in text for tag in ("h1", "td") for text in texts[tag])
    is_unnamed = kind in ("balance", "coach")  # their charts are labelled by value, and by level of play
    assert any(name in text for name in NAMES for text in texts["text"]) or is_unnamed


@pytest.mark.parametrize("name", [*NAMES, r"$\frac$", "_private", "--></svg>", "絶地"])
def test_a_chart_draws_any_name_as_it_is(name, recwarn):
    half = Estimate(value=0.5, interval=(0.4, 0.6))
    texts = Html(charts.svg(Curves([name], {name: [half]}, (name, "")))).texts["text"]
    assert texts.count(name) == 3
    assert not recwarn


@every_study
def test_names_stay_text_on_a_terminal(results, kind, capsys):
    print_page(page_of(results[kind]))
    assert TITLE in capsys.readouterr().out


def test_a_narrow_table_squeezes_its_figures_and_leaves_words_that_look_like_them(capsys):
    clear, unclear = Change(1, (0.5, 1.5), clear=True), Change(0.1, (-0.4, 0.6))
    rows = [["a ±b", clear, "███*", Bar(1, 200)], ["c", unclear, "d", Bar(0, 200)]]
    print_page([Grid(["Name", "Change", "Note", ""], rows, titled=False)])
    assert capsys.readouterr().out.splitlines() == ["a ±b  +1.00±0.50*  ███*", "c     +0.10±0.50      d"]


@every_study
def test_a_partial_result_and_its_file_s_warnings_are_told_once(results, drawn, kind):
    result = results[kind].model_copy(update={"partial": True, "file_warnings": ["a slip"]})
    page = markdown(page_of(result))
    assert page.count("PARTIAL: stopped early") == page.count("Warning: a slip") == 1
    assert html_report(result).count("Warning: a slip") == 1


@every_study
def test_markdown_shows_every_cell_as_it_is(results, kind):
    page = page_of(results[kind])
    texts = Html(MarkdownIt().enable(["table", "strikethrough"]).render(markdown(page))).texts
    grids = [block.without_bars() for block in page if isinstance(block, Grid)]
    assert texts["td"] == [str(cell).strip() for grid in grids for row in grid.rows for cell in row]
    assert not texts.keys() & {"script", "a", "em"}


@pytest.mark.parametrize("text", ["# a", "1. a", "- a", "*a*", "_a_", "`a`", "[a](b)", "~~a~~", "&amp;", "a\\", "---"])
def test_markdown_reads_no_text_as_markup(text):
    drawn = MarkdownIt().enable(["table", "strikethrough"]).render(markdown([Line(text), Grid(["Name"], [[text]])]))
    assert Html(drawn).texts["p"] == Html(drawn).texts["td"] == [text]


@every_study
def test_csv_has_no_formula_and_its_figures_lie_in_their_intervals(results, kind):
    rows = rows_of(results[kind])
    cells = [cell for row in rows for cell in (*row, *row.values())]
    assert all(re.fullmatch(r"[+-][\d.e-]+", cell) for cell in cells if cell.startswith(("=", "+", "-", "@")))
    assert any("=1+1" in cell for cell in cells)
    figures = [(row, key.removesuffix("low")) for row in rows for key in row if key.endswith("low") and row[key]]
    assert figures
    for row, stem in figures:
        assert float(row[f"{stem}low"]) <= float(row[stem[:-1] or "value"]) <= float(row[f"{stem}high"])


def test_csv_holds_the_result_s_own_numbers(results):
    run, compare, sweep = (results[kind] for kind in ("run", "compare", "sweep"))
    first, party = rows_of(run)[0], run.sides["=1+1"]
    assert (first["scenario"], first["name"], first["figure"]) == (f"'{TITLE}", "'=1+1", "win_rate")
    assert [float(first[key]) for key in ("value", "low", "high")] == [party.win_rate, *party.interval]
    wounds = [float(row["change_in_wounds"]) for row in rows_of(compare)]
    assert wounds == [row.wounds.value for row in compare.rows]
    assert min(wounds) < 0
    assert [(int(row[ARMOR]), float(row["win_rate"])) for row in rows_of(sweep)] == [
        (cell.values[ARMOR], cell.win_rate) for cell in sweep.cells
    ]


def test_the_typical_loss_is_a_loss_of_its_stated_length(results, reports):
    ending = f"The party is wiped out in round {results['run'].typical_loss.rounds}."
    assert any(text.startswith(ending) for text in reports["run"].texts["p"])


def test_a_report_is_the_same_each_time_and_on_any_thread(results, reports):
    with ThreadPoolExecutor(2) as threads:
        again = list(threads.map(html_report, [results["balance"], results["build"]]))
    assert again == [reports["balance"].source, reports["build"].source]


def test_a_fight_that_nobody_wins_has_a_report_that_says_why():
    page = Html(html_report(sim.run(KNOWN_FIGHTS / "stalemate.yaml", 1, 1)))
    assert any("nobody can hurt anybody" in text for text in page.texts["p"])


def test_a_party_that_never_loses_gets_a_typical_win():
    result = sim.run(stage("weapons: [tap]", "", rounds=200), 3, 1)
    page = Html(html_report(result.model_copy(update={"partial": True})))
    assert "A typical win" in page.texts["h2"]
    assert any(text.startswith("Partial") for text in page.texts["p"])


@pytest.mark.parametrize("sizes", [(1,), (2000,), (100, 100), (3, 3, 2), (4, 4, 4, 2)], ids=str)
def test_a_sweep_of_any_shape_has_a_small_report(results, sizes, monkeypatch):
    monkeypatch.setattr("sim.report.views.sweep._typical", lambda result: [])  # these paths are made up
    sweep = results["sweep"]
    vary = {f"path.{at}": [f"word{n}" if at == 1 else n for n in range(size)] for at, size in enumerate(sizes)}
    blank = sweep.cells[0]
    cells = [blank.model_copy(update={"values": dict(zip(vary, v, strict=True))}) for v in product(*vary.values())]
    page = Html(html_report(sweep.model_copy(update={"vary": vary, "cells": cells[: max(1, len(cells) - 1)]})))
    assert len(page.source) < 400_000
    assert {"Path 1", "Party wins"} <= set(page.texts["text"])
    assert str(Rate(blank.win_rate, blank.interval)) in page.texts["td"]


@pytest.fixture
def drawn(monkeypatch):
    """Each chart, which is not really drawn."""
    calls = []
    monkeypatch.setattr(charts, "svg", lambda plot: calls.append(plot) or "")
    return calls


def test_a_long_adventure_charts_its_hardest_encounters_and_has_tables_for_all(drawn):
    rooms = [
        {"name": f"Room {at}", "enemies": [{"use": "stormtrooper", "count": 12 if at == 40 else 1}], "then": "rest"}
        for at in range(1, 51)
    ]
    result = sim.run(sim.load_text(json.dumps({"party": ["jedi_knight"], "encounters": rooms})), 20, 1)
    source = html_report(result)
    assert 0 < len(drawn) <= 13
    sections = source.split("<h2>")[1:51]
    assert "<figure" in sections[39]
    for section, leg in zip(sections, result.encounters, strict=True):
        assert {"Attacks at each", "Each copy"} <= set(Html(section).texts["th"])
        assert "<figure" in section or str(Rate.of(leg.fight.cost.anyone_wounded)) in Html(section).texts["td"]


@pytest.mark.parametrize(("kind", "listed"), [("rate", "encounters"), ("compare", "rows")])
def test_many_scenarios_get_few_charts_and_every_row_of_the_tables(results, drawn, kind, listed):
    result = results[kind].model_copy(update={listed: getattr(results[kind], listed)[:1] * 500})
    page = Html(html_report(result))
    assert 0 < len(drawn) <= 6
    assert len(page.texts["tr"]) > 500
    assert any("the tables have them all" in text for text in page.texts["figcaption"])


def test_a_sweep_of_long_fights_plays_few_of_them_again(results, drawn, monkeypatch):
    asked = []
    monkeypatch.setattr("sim.report.views.sweep.run", lambda *given, engine: asked.append(given[1]) or sim.run(*given))
    long = Estimate(value=250, interval=(240, 260))
    cells = [cell.model_copy(update={"rounds": long}) for cell in results["sweep"].cells]
    html_report(results["sweep"].model_copy(update={"cells": cells}))
    assert asked == [2]
