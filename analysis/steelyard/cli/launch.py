"""The command's entry point. It is tiny, so that Ctrl-C is answered even while the rest is loading."""

import gc
import os
import signal
import sys


def launch() -> None:
    try:
        gc.set_threshold(200_000)  # loading makes many objects and no garbage
        from steelyard.cli.main import main

        main()
    except KeyboardInterrupt:
        _leave_at_once()
    except SystemExit as stop:
        if stop.code == 128 + signal.SIGINT:
            _leave_at_once()
        raise
    finally:
        gc.freeze()  # nor is there any use in collecting at the exit


def _leave_at_once() -> None:
    """Exit without waiting for a thread that is compiling or finishing a long trial."""
    sys.stdout.flush()
    os._exit(128 + signal.SIGINT)
