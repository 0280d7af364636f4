"""The dashboard with a pipeline behind it. Each stage waits until the test lets it go on."""

import json
import os
import shutil
import signal
import sys
import time

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.browsing import CHROMIUM, browsing, served
from tests.dashboard.driving import PATIENCE

RESULT = "metrics/reference/benchmark/enhi_lid-crf.json"
WAIT = "touch {0}.started; until test -f {0}.go; do sleep 0.1; done; "
STAGES = {
    "learn": {"cmd": WAIT.format("learn") + f"cp new.json {RESULT}"},
    "spoil": {"cmd": WAIT.format("spoil") + "cat message >&2; exit 2"},
}


@pytest.fixture
def demo(new_workspace, root, monkeypatch):
    path = new_workspace().path
    (path / "dvc.yaml").write_text(json.dumps({"stages": STAGES}))
    (path / "message").write_text("error: <b>no such corpus\n")
    (path / RESULT).parent.mkdir(parents=True)
    shutil.copy(root / RESULT, path / "new.json")
    shutil.copy(root / RESULT.replace("enhi", "enes"), (path / RESULT).parent)
    monkeypatch.setenv("PYTHONPATH", str(root), prepend=os.pathsep)
    command = "-m", "dashboard.demo", "PORT", sys.executable, "-m", "dvc", "repro"
    with served(path, *command) as (address, server):
        yield path, address, server
        for stage in STAGES:
            (path / f"{stage}.go").touch()


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed; .ci/run does that")
def test_a_page_shows_the_stage_each_new_result_and_a_failure(demo):
    path, address, _ = demo
    with browsing(address) as page:
        page.goto("/")
        table = page.locator(".st-key-table-reference")
        expect(page.get_by_text("The pipeline is running learn")).to_be_visible()
        expect(table).to_contain_text("Spanish-English tweets, LID")
        expect(table).not_to_contain_text("Hindi-English")
        (path / "learn.go").touch()
        expect(page.get_by_text("The pipeline is running spoil")).to_be_visible()
        expect(table).to_contain_text("Hindi-English tweets, LID")
        (path / "spoil.go").touch()
        expect(page.get_by_text("The pipeline failed")).to_be_visible()
        expect(page.get_by_test_id("stCode")).to_contain_text("error: <b>no such corpus")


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
