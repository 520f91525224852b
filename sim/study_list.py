"""The list of studies. Adding one takes its logic, its view, its command, and a line here.

For a study called NAME:
- the module named here has the function NAME, which becomes `sim.NAME`;
- `sim/report/views/NAME.py` shows its result, and its `VIEW` gives it CSV, HTML, `save` and `open_result`;
- `sim/cli/studies/NAME.py` has the function NAME, which becomes `holotable NAME`.

These are names and not imports, so that a command loads only the study that it runs. `--help` keeps this order.
"""

STUDIES = {
    "run": "studies.run",
    "replay": "studies.replay.replay",
    "odds": "studies.odds",
    "rate": "studies.rate.rate",
    "build": "studies.build.build",
    "balance": "studies.balance.balance",
    "coach": "studies.coach.coach",
    "compare": "studies.compare",
    "sweep": "studies.sweep.sweep",
    "handout": "studies.handout.handout",
    "levers": "studies.levers",
    "matchups": "studies.matchups.matchups",
}
