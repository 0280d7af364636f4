"""Serve the dashboard, and run a command behind it: `python -m dashboard.demo PORT dvc repro`."""

import signal
import sys

from cscore.cli.workbench import dashboard
from dashboard.background import running

if __name__ == "__main__":
    # Closing the terminal stops both, as Ctrl-C does.
    signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    for early in (signal.SIGINT, signal.SIGTERM):  # until the server sets its own handlers
        signal.signal(early, lambda *_: sys.exit())
    with running(sys.argv[2:]):
        dashboard(int(sys.argv[1]))
