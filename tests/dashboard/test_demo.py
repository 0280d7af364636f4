"""The dashboard with a pipeline behind it. Each stage waits until the test lets it go on."""

import json
import os
import signal
import sys
import time

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.browsing import CHROMIUM, browsing, served
from tests.dashboard.driving import PATIENCE, press

RESULT = "metrics/benchmark/mine-crf.json"
WAIT = "touch {0}.started; until test -f {0}.go; do sleep 0.1; done; "
STAGES = {
    "benchmark": {
        "foreach": ["mine-crf"],
        "do": {
            "cmd": WAIT.format("learn") + f"mv new {RESULT}",
            "outs": [{"learn.started": {"cache": False}}],
        },
    },
    "audit": {"cmd": WAIT.format("spoil") + "cat message >&2; exit 2", "deps": ["learn.started"]},
}


@pytest.fixture
def demo(reproduced, root, tmp_path, monkeypatch):
    """One result is missing. The stand-in stages have a folder, and so a lock, of their own."""
    path = type(reproduced)(tmp_path, like=reproduced).path
    (path / RESULT).rename(path / "new")
    (path / "demo").mkdir()
    stages = json.dumps({"stages": STAGES}).replace('"cmd"', '"wdir": "..", "cmd"')
    (path / "demo/dvc.yaml").write_text(stages)
    (path / "message").write_text("error: <b>no such corpus\n")
    monkeypatch.setenv("PYTHONPATH", str(root), prepend=os.pathsep)
    repro = sys.executable, "-m", "dvc", "--cd", "demo", "repro"
    with served(path, "-m", "dashboard.demo", "PORT", *repro) as (address, server):
        yield path, address, server
        for stage in ("learn", "spoil"):
            (path / f"{stage}.go").touch()


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed; .ci/run does that")
def test_a_page_shows_progress_and_a_failure_until_a_later_run_succeeds(demo):
    path, address, _ = demo
    with browsing(address) as page:
        page.goto("/benchmark")
        expect(page.get_by_text("is training “mine: CRF”. Runs left: 1 of 8.")).to_be_visible()
        expect(page.locator(".table")).not_to_contain_text("CRF (yours)")
        (path / "learn.go").touch()
        expect(page.get_by_text("faults in the corpora. Runs left: 0 of 8.")).to_be_visible()
        expect(page.locator(".table")).to_contain_text("CRF (yours)")
        (path / "spoil.go").touch()
        expect(page.get_by_text("The pipeline failed")).to_be_visible()
        expect(page.get_by_test_id("stCode")).to_contain_text("error: <b>no such corpus")

        (path / "dvc.lock").touch()  # as a run in a terminal does
        press(page, page.get_by_role("link", name="Errors"))
        expect(page.get_by_text("The pipeline has finished")).to_be_visible()
        expect(page.get_by_text("The pipeline failed")).to_have_count(0)
        press(page, page.get_by_role("link", name="See your results"))
        expect(page.locator(".lead")).to_contain_text("Your CRF scores")


def test_ctrl_c_stops_the_server_and_the_pipeline(demo):
    def until(done):
        deadline = time.monotonic() + PATIENCE / 1000
        while not done() and time.monotonic() < deadline:
            time.sleep(0.1)
        return done()

    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    path, _, server = demo
    assert until((path / "learn.started").exists)
    started = psutil.Process(server.pid).children(recursive=True)
    server.send_signal(signal.SIGINT)
    assert until(lambda: server.poll() is not None)
    assert len(started) > 1 and until(lambda: all(map(has_ended, started)))
