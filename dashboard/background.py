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

from cscore.results.display import cell_name
from cscore.results.ranking import Entry
from dashboard import parts
from dashboard.workspace import find_results
from pipeline import layout

_STAGE = re.compile("Running stage '(.+)':")
_LINES_KEPT, _SECONDS = 12, 2
_SHARED_STAGES = {
    "check": "checking the settings",
    "prepare": "fetching and preparing the corpora",
    "audit": "looking for faults in the corpora",
}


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
    st.session_state.pipeline_runs = _progress.status is None
    found = find_results()
    up_to_date = [entry for entry in found.current if not entry.stale]
    runs = len(found.current) + len(found.awaited)
    # A later run, such as one in a terminal, may have succeeded.
    ran_again = layout.LOCK.exists() and layout.LOCK.stat().st_mtime > _progress.ended
    if _progress.status is None:
        _watch(_progress, _progress.stage, len(up_to_date), runs)
    elif _progress.status and not (ran_again and len(up_to_date) == runs and not found.problems):
        st.error("The pipeline failed. Once the cause is mended, `dvc repro` goes on from there.")
        st.code("".join(_progress.lines), language=None, wrap_lines=True)
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("The pipeline has finished.", width="content")
            _link_to_result(up_to_date)


def _link_to_result(entries: Sequence[Entry]) -> None:
    if tagger := next((entry for entry in entries if entry.result.kind == "benchmark"), None):
        address = {"task": parts.task_of(tagger), "corpus": tagger.result.corpus}
        parts.link("benchmark", "See your results", **address)
    else:
        parts.link("overview", "See your results")


def _in_words(stage: str | None) -> str:
    section, _, run = (stage or "").partition("@")
    if run:
        doing = "scoring" if section.startswith("score_") else "training"
        return f"{doing} “{cell_name(section.removeprefix('score_'), run)}”"
    return _SHARED_STAGES.get(section, f"running {section}") if section else "starting"


@st.fragment(run_every=_SECONDS)
def _watch(progress: Progress, stage: str | None, done: int, runs: int) -> None:
    if progress.stage != stage or progress.status is not None:
        st.rerun()
    left = f" Runs left: {runs - done} of {runs}." if stage else ""
    parts.note(f"The pipeline is {_in_words(stage)}.{left} Each result appears when its run ends.")
    st.progress(done / runs if stage and runs else 0)
