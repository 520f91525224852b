"""One command from start to finish. However it ends, the user gets a plain message and a fitting exit status."""

import atexit
import gc
import os
import signal
import sys

from sim.cli import INTERRUPTED, ctrl_c
from sim.cli.streams import CannotPrint, standard_streams


def exit_status(arguments: list[str] | None) -> int:
    """`arguments` is None when Holotable is the whole program."""
    gc.set_threshold(100_000)  # importing makes many objects and little garbage
    if arguments is None:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread a core, for our tiny sums
        atexit.register(gc.freeze)  # or Python would spend a tenth of a second tidying what is about to vanish
    if arguments is None and ctrl_c.is_ours():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # or Ctrl-C while Python shuts down would give a traceback
    with ctrl_c.held(), standard_streams():
        try:
            with ctrl_c.heeded():
                from sim.cli.commands import obey

                status = obey(arguments)
                sys.stdout.flush()
        except KeyboardInterrupt:
            print("Stopped.", file=sys.stderr)
            return INTERRUPTED
        except CannotPrint as error:
            print(f"The output could not all be written ({error}).", file=sys.stderr)
            return 1
    return status
