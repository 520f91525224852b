"""The command line. Nothing slow is imported until `main` is ready for Ctrl-C."""

import sys

INTERRUPTED = 130  # as shells report Ctrl-C


def main(arguments: list[str] | None = None) -> None:
    try:
        from sim.cli.program import exit_status

        status = exit_status(arguments)
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        status = INTERRUPTED
    sys.exit(status)
