"""The command's entry point. It is tiny, so that Ctrl-C is answered even while the rest is loading."""

import os
import signal
import sys


def launch() -> None:
    try:
        from steelyard.cli.main import main

        main()
    except KeyboardInterrupt:
        _leave_at_once()
    except SystemExit as stop:
        if stop.code == 128 + signal.SIGINT:
            _leave_at_once()
        raise


def _leave_at_once() -> None:
    """Without waiting for a thread that is compiling or finishing a long trial."""
    sys.stdout.flush()
    os._exit(128 + signal.SIGINT)
