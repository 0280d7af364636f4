"""How long the dashboard keeps a visitor waiting, in Chromium.

    python benchmarks/dashboard.py

The scratch workspace has the reference results and 20 branches of 100 results in
which no two files are alike. Each time runs from the visitor's action to the answer on the page,
and stands beside that of the same action with next to nothing to do.
"""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from browsing import browsing, served
from playwright.sync_api import Page

from cscore.cli.workbench import init

BRANCHES, RESULTS, REPEATS = 20, 100, 7


def build(workspace: Path) -> None:
    def git(*arguments: str) -> None:
        who = "-c", "user.name=cscore", "-c", "user.email=cscore@example.invalid"
        subprocess.run(["git", *who, *arguments], cwd=workspace, check=True, capture_output=True)

    init(workspace)
    git("add", "params.yaml")
    git("commit", "--message", "Start")
    git("branch", "--move", "empty")
    source = workspace / "metrics/reference/benchmark/enhi_tw_pos-crf.json"
    result, folder = json.loads(source.read_text()), workspace / "metrics/benchmark"
    folder.mkdir()
    for branch in range(BRANCHES):
        git("checkout", "-b", f"b{branch}")
        for number in range(RESULTS):
            result["scores"]["overall"]["accuracy"] -= 1e-5
            (folder / f"cell{number}.json").write_text(json.dumps(result, indent=1))
        git("add", str(folder))
        git("commit", "--message", "Results")
    git("checkout", "empty")


def seconds(action: Callable[[], object], page: Page, answer: str) -> float:
    """Playwright's own waits poll too seldom to time with."""
    started = time.perf_counter()
    action()
    page.wait_for_function("text => document.body?.textContent.includes(text)", arg=answer)
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build(workspace := Path(scratch, "lab"))
        with served(workspace) as (address, _), browsing(address) as page:

            def opening(path: str, answer: str) -> float:
                page.goto("about:blank")
                return seconds(partial(page.goto, path, wait_until="commit"), page, answer)

            def tagging(text: str, answer: str) -> float:
                page.get_by_label("Text, a sentence a line").fill(text)
                press = page.get_by_role("button", name="Tag", exact=True).element_handle()
                page.get_by_label("Text, a sentence a line").blur()
                return seconds(partial(press.dispatch_event, "click"), page, answer)

            first = opening("/", "How the published figures differ")
            bare = median(opening("/entail", "no trained entailment") for _ in range(3))
            runs = "&".join(f"runs=branch+b{branch}" for branch in range(BRANCHES))
            compared = opening(f"/compare?{runs}", "Test scores, to report")
            opening("/tag", "Colour shows")
            words = (f"@user{number}" for number in range(REPEATS))
            tagged = median(tagging(f"kal ki meeting cancel hai {w}", f"other{w}") for w in words)
    print(f"A page with nothing to do     {bare:5.2f} s")
    print(f"The first page, from cold     {first:5.2f} s  {first / bare:4.1f}x")
    print(f"{BRANCHES} branches of {RESULTS} results    {compared:5.2f} s  {compared / bare:4.1f}x")
    print(f"A warm request to hi-en       {tagged:5.2f} s")


if __name__ == "__main__":
    main()
