"""Workers that die, parents that are killed, and files that look like modules."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from joblib import cpu_count

from cscore import InputError, InputWarning
from cscore.errors import warn
from cscore.experiments.folds import Experiment, run_parallel
from cscore.models.crf import CrfSettings

ONE_CORE = Experiment(None, CrfSettings())
pytestmark = pytest.mark.skipif(cpu_count() == 1, reason="one core gets no workers")
PROGRAM = """
import os, signal, sys, time
from functools import partial
from cscore.errors import plain_messages
{place}
def work(*_):
    {work}
if __name__ == "__main__":
    {before}
    with plain_messages():
        run(work)
"""
# Each gives `work` to a worker, in one of the places that start them.
PLACES = {
    "tagging": """
from cscore.experiments import bulk
bulk.CHUNKS_WITHOUT_WORKERS = 0
def run(work):
    return list(bulk.annotated_by_workers(partial(work, b"model" * 100_000), [[]]))
""",
    "folds": """
from cscore.experiments.folds import Experiment, run_parallel
from cscore.models.crf import CrfSettings
def run(work):
    return list(run_parallel([work, str], Experiment(None, CrfSettings()), side_by_side=True))
""",
}


@pytest.fixture(params=PLACES)
def running(request, root, tmp_path):
    """The program lies outside the working folder, as the `cscore` command does."""

    @contextmanager
    def running(work="pass", before="pass"):
        program = tmp_path / "bin/program.py"
        program.parent.mkdir()
        program.write_text(PROGRAM.format(place=PLACES[request.param], work=work, before=before))
        with subprocess.Popen(
            [sys.executable, program],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(root)},
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    return running


def ending(process):
    """The status and the messages. A worker that is left would hold the pipe open."""
    messages = process.communicate(timeout=60)[1]
    return process.returncode, messages.splitlines()


def test_files_of_the_working_folder_are_not_imported(running, tmp_path):
    for name in ("select", "signal", "pickle", "random", "regex", "cscore"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('a script of the user')")
    with running() as process:
        assert ending(process) == (0, [])


def test_a_worker_that_dies_while_starting_gets_one_line(running, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text("import os; os._exit(7)")
    with running(before="os.environ['PYTHONPATH'] = 'site'") as process:
        status, [message] = ending(process)
    assert (status, "A worker process died (status 7)" in message) == (2, True)


@pytest.mark.parametrize(
    "work",
    [
        pytest.param("os.kill(os.getpid(), 9)", id="working"),
        # The parent is stopped, so the result stays half written until the worker has died.
        pytest.param(
            "parent = os.getppid(); os.kill(parent, signal.SIGSTOP); "
            "os.system(f'(sleep 1; kill -9 {os.getpid()}; kill -CONT {parent}) >&2 &'); "
            "return b'result' * 1_000_000",
            id="answering",
        ),
    ],
)
def test_a_worker_that_is_killed_gets_one_line(running, work):
    with running(work) as process:
        status, [message] = ending(process)
    assert (status, "A worker process died (signal 9)" in message) == (2, True)


def test_workers_end_with_a_killed_parent(running):
    with running("print('working', file=sys.stderr, flush=True); time.sleep(600)") as process:
        assert process.stderr.readline() == "working\n"
        process.kill()
        assert ending(process) == (-signal.SIGKILL, [])


def test_a_folds_warning_output_and_error_reach_the_parent(capfd):
    def first(_):
        print("a library's chatter", flush=True)
        warn("odd input")
        return os.getpid()

    def second(_):
        raise InputError("bad input")

    outcomes = run_parallel([first, second], ONE_CORE, side_by_side=True)
    with pytest.warns(InputWarning, match="odd input"):
        assert next(outcomes) != os.getpid()
    with pytest.raises(InputError, match=r"^bad input$"):
        next(outcomes)
    assert capfd.readouterr() == ("", "a library's chatter\n")


def test_one_core_gets_no_worker(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    works = [lambda _: os.getpid()] * 2
    assert [*run_parallel(works, ONE_CORE, side_by_side=True)] == [os.getpid()] * 2
