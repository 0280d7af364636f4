"""Worker processes on this machine. They end with their parent, which notices when one dies.

The pools of joblib and of the standard library send all results through one pipe, and wait for ever
if a worker dies while it writes there. So each worker here has its own pair of pipes.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

import cloudpickle
from joblib import cpu_count

from cscore.errors import InputError, collected_warnings, warn
from cscore.models.user_code import with_user_code

T = TypeVar("T")
R = TypeVar("R")
# The parent answers Ctrl-C, and says where to import from.
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    f"import {__name__}; {__name__}._serve()"
)


@contextmanager
def parallel_map(
    function: Callable[[T], R], inputs: Iterable[T], most_workers: int
) -> Iterator[Iterator[R]]:
    """As `map`, with each call's warnings and error. The workers start at once, are given only a
    few inputs ahead of the results that were read, and end with the block."""
    if cpu_count() == 1:
        yield map(function, inputs)
        return
    count, remaining = min(most_workers, cpu_count()), iter(inputs)
    pickled_function = cloudpickle.dumps(with_user_code(function))
    idle, pending = SimpleQueue[_Worker](), deque[Future[bytes]]()

    def call(pickled_input: bytes) -> bytes:
        worker = idle.get()
        try:
            return worker.call(pickled_input)
        finally:
            idle.put(worker)

    def send_more() -> None:
        for value in islice(remaining, 2 * count - len(pending)):
            pending.append(threads.submit(call, cloudpickle.dumps(value)))

    def results() -> Iterator[R]:
        while pending:
            yield _result_of(pending.popleft().result())
            send_more()

    with ThreadPoolExecutor(count) as threads, ExitStack() as workers:
        for _ in range(count):
            worker = _Worker(pickled_function, threads=cpu_count() // count)
            idle.put(workers.enter_context(closing(worker)))
        send_more()
        yield results()


class _Worker:
    """The parent's end of a process that runs `_serve`."""

    def __init__(self, pickled_function: bytes, threads: int) -> None:
        # A file of the working folder, such as select.py, must not be taken for a module. So -P
        # keeps that folder off the path, and the folder that holds cscore replaces an entry "".
        path = [entry or str(Path(__file__).parents[2]) for entry in sys.path]
        limits = dict.fromkeys(("OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), str(threads))
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**limits, **os.environ, "TQDM_DISABLE": "1"},
        )
        self._unsent = [pickled_function]

    def call(self, pickled_input: bytes) -> bytes:
        messages, self._unsent = [*self._unsent, pickled_input], []
        try:
            for message in messages:
                pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()
            return bytes(pickle.load(self._process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            self._process.kill()
            status = self._process.wait()
        how = f"signal {-status}" if status < 0 else f"status {status}"
        raise InputError(
            f"A worker process died ({how}). If memory ran out, free some, or set "
            "LOKY_MAX_CPU_COUNT=1 to run without workers."
        )

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()
        with suppress(OSError):  # an input may be half written
            self._process.stdin.close()


def _result_of(reply: bytes) -> Any:
    result, error, trace, messages = pickle.loads(reply)
    for message in messages:
        warn(message)
    if error is not None:
        raise error from RuntimeError(f"In a worker process:\n{trace}")
    return result


def _serve() -> None:
    """A worker's program. The first message is the function, and each later one an input."""
    # The pipes move to other descriptors, where the work cannot read from or print to them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    received = SimpleQueue[bytes]()

    def receive_until_the_parent_ends() -> None:
        try:
            while True:
                received.put(pickle.load(incoming))
        finally:
            os._exit(1)

    Thread(target=receive_until_the_parent_ends, daemon=True).start()
    function = pickle.loads(received.get())
    with suppress(BrokenPipeError):
        while True:
            pickle.dump(_reply_to(function, received.get()), outgoing)
            outgoing.flush()
    os._exit(1)


def _reply_to(function: Callable[[Any], Any], pickled_input: bytes) -> bytes:
    result, error, trace = None, None, ""
    with collected_warnings() as messages:
        try:
            result = function(pickle.loads(pickled_input))
        except Exception as caught:
            error, trace = caught, traceback.format_exc()
    return bytes(cloudpickle.dumps((result, error, trace, messages)))
