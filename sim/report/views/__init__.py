"""One file for each study, with its text, its charts and its CSV rows. See `sim.report.view`."""
