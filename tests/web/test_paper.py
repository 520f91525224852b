"""A handout, printed by a browser."""

import re

import sim
from sim.report.view import html_report
from tests.helpers import RECORDS


def test_an_ordinary_fight_fits_two_sides(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(html_report(sim.handout(RECORDS / "clash-of-masters.json", 200, 1)))
        for paper in ("A4", "Letter"):
            assert 1 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) <= 2
