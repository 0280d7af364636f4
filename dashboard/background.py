"""A pipeline that runs behind the dashboard, and its progress on the page."""

import os
import re
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import streamlit as st

from dashboard.workspace import find_results
from pipeline import layout

_STAGE = re.compile("Running stage '(.+)':")
_LINES_KEPT, _SECONDS = 12, 2


@dataclass
class Progress:
    """`lines` are the last that the stage wrote. `status` is the exit status, once there is one."""

    stage: str | None = None
    lines: deque[str] = field(default_factory=lambda: deque(maxlen=_LINES_KEPT))
    status: int | None = None
    ended: float = 0

    def follow(self, process: subprocess.Popen[str]) -> None:
        for line in process.stdout or ():
            print(line, end="", flush=True)
            if started := _STAGE.match(line):
                self.stage = started[1]
                self.lines.clear()
            elif line.strip():
                self.lines.append(line)
        status, self.ended = process.wait(), time.time()
        self.status = status


_progress: Progress | None = None


@contextmanager
def running(command: Sequence[str]) -> Iterator[None]:
    """The command gives way to the pages, and ends with the block, with all that it started."""
    global _progress
    _progress = Progress()
    with subprocess.Popen(
        ["nice", *command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        start_new_session=True,
    ) as process:
        threading.Thread(target=_progress.follow, args=[process], daemon=True).start()
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def show() -> None:
    """Nothing, unless this server runs a pipeline."""
    if not _progress:
        return
    if _progress.status is None:
        _watch(_progress, _progress.stage)
    elif _progress.status and not _has_succeeded_since(_progress.ended):
        st.error("The pipeline failed. Once the cause is mended, `dvc repro` goes on from there.")
        st.code("".join(_progress.lines), language=None, wrap_lines=True)
    else:
        st.caption("The pipeline has finished.")


def _has_succeeded_since(moment: float) -> bool:
    """Whether a later run, such as one in a terminal, has brought every result up to date."""
    if not layout.LOCK.exists() or layout.LOCK.stat().st_mtime <= moment:
        return False
    found = find_results()
    return not (found.awaited or found.problems or any(entry.stale for entry in found.entries))


@st.fragment(run_every=_SECONDS)
def _watch(progress: Progress, stage: str | None) -> None:
    if progress.stage != stage or progress.status is not None:
        st.rerun()
    doing = f"running `{stage}`" if stage else "starting"
    st.info(f"The pipeline is {doing}. Results appear as they end.", icon=":material/pending:")
