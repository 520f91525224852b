"""One command for each study in `sim.study_list`. Each imports its study only when it runs, so `--help` is quick."""
