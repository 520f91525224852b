"""From a click to new figures on the page, in Chromium: python -m tests.benchmarks.web"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from sim.engine.kernel import compiler
from tests.helpers import SQUAD
from tests.web.table import Table, chromium_path

CLICKS = 30

# Timed in the page, up to the frame that draws the figures.
CLICK = """async (label) => {
    const reached = (...phases) => new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (!phases.includes(odds.dataset.phase)) return;
            observer.disconnect();
            const fights = Number(command.textContent.split(" ").at(-1));
            requestAnimationFrame(() => resolve([performance.now() - start, fights]));
        });
        observer.observe(odds, {attributes: true});
    });
    const start = performance.now();
    document.querySelector(`[aria-label="${label}"]`).click();
    return (await Promise.all([reached("rough", "final"), reached("final")])).flat();
}"""


def measure(table, title):
    table.settled()
    clicks = [table.page.evaluate(CLICK, f"Trooper count: {('more', 'less')[at // 5 % 2]}") for at in range(CLICKS)]
    first, fights, final, _ = zip(*clicks, strict=True)
    print(
        f"{title}: first figures in {median(first):.0f} ms (slowest {max(first):.0f}), "
        f"from {median(fights):,.0f} fights; all 10,000 in {median(final):.0f} ms"
    )


def main():
    compiler.load()
    command = [sys.executable, "-m", "sim", "serve", "--port", "0", "--no-browser"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
    ):
        try:
            page = playwright.chromium.launch(executable_path=chromium_path()).new_page()
            page.goto(re.search(r"http\S+", server.stdout.readline())[0])
            table = Table(page, Path(folder)).settled().open(SQUAD.read_text(), "squad.yaml")
            print(f"squad.yaml, the median of {CLICKS} clicks")
            measure(table, "Alone")
            measure(table.click("Pin this version"), "With a pin")
            page.get_by_label("Fights").select_option("1000000")
            table.click("Unpin").tab("Ask").click("Find the levers").button("Cancel").wait_for()
            page.get_by_label("Fights").select_option("10000")
            measure(table.tab("Encounter"), "While levers runs")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
