"""A Ray cluster, whose workers share no disk with the process that drives them."""

import logging
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from cscore.errors import InputError
from cscore.models.user_code import with_user_code

T = TypeVar("T")
Files = dict[str, bytes]
_CORES_AN_ENCODER = 4
# How often Ray runs a piece of work again after its worker died.
RETRIES = 3


@dataclass(frozen=True)
class Cluster:
    """A connection to Ray. `files` refers to what each worker gets in its working folder."""

    files: Any
    cores: int
    has_gpus: bool

    def needs(self, *, one_core: bool) -> dict[str, int]:
        gpus = int(self.has_gpus and not one_core)
        return {"num_cpus": 1 if one_core or gpus else self.cores, "num_gpus": gpus}

    def results(self, works: Sequence[Callable[[], T]], *, one_core: bool) -> Iterator[T]:
        """The results, in order. Ray runs a piece of work again if its worker dies."""
        import ray

        # Told of a GPU here, and not in `options`, Ray ends the worker afterwards, which frees it.
        needs: Any = self.needs(one_core=one_core)
        remote: Any = ray.remote(max_retries=RETRIES, **needs)(_in_scratch)
        for reference in [remote.remote(with_user_code(work), self.files) for work in works]:
            with plain_errors():
                yield ray.get(reference)


@contextmanager
def connected(address: str | None, paths: Iterable[object] = ()) -> Iterator[Cluster | None]:
    """Connect to the cluster, if there is one. Those of `paths` that lie in the working folder are
    sent to the workers."""
    if address is None:
        yield None
        return
    import ray

    files = _packed_from_here(paths)
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    code = {"py_modules": [sys.modules["cscore"]]}
    with unpacked({}) as empty_folder:
        try:
            with chdir(empty_folder):  # workers import modules from the driver's folder
                ray.init(address, runtime_env=code, logging_level=logging.WARNING)
        except (ConnectionError, ValueError) as error:
            raise InputError(
                f"No Ray cluster answers at {address}. Start one: docs/pipeline.md."
            ) from error
        try:
            smallest = min(int(n["Resources"].get("CPU") or _CORES_AN_ENCODER) for n in ray.nodes())
            has_gpus = "GPU" in ray.cluster_resources()
            yield Cluster(ray.put(files), min(smallest, _CORES_AN_ENCODER), has_gpus)
        finally:
            ray.shutdown()


@contextmanager
def plain_errors() -> Iterator[None]:
    """A worker's message about bad input, or its death, without Ray's trace around it."""
    from ray import exceptions

    try:
        yield
    except InputError as error:
        raise InputError(str(getattr(error, "cause", error))) from error
    except (
        exceptions.WorkerCrashedError,
        exceptions.RayActorError,
        exceptions.OutOfMemoryError,
        exceptions.NodeDiedError,
        exceptions.LocalRayletDiedError,
    ) as error:
        raise InputError(
            "Ray's workers keep dying. If memory ran out, start Ray with a lower --num-cpus. "
            "`ray logs` shows the cause."
        ) from error


def packed(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@contextmanager
def unpacked(files: Files) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, content in files.items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        yield Path(folder)


def _packed_from_here(paths: Iterable[object]) -> Files:
    files: Files = {}
    for path in (Path(str(path)) for path in paths if path):
        if path.is_absolute() or not path.exists():
            continue
        if ".." in path.parts:
            raise InputError(
                f"{path}: is outside the workspace, so workers cannot get it. Move it."
            )
        contents = packed(path) if path.is_dir() else {"": path.read_bytes()}
        files |= {str(path / name): content for name, content in contents.items()}
    return files


def _in_scratch(work: Callable[[], T], files: Files) -> T:
    os.environ.setdefault("DVC_ROOT", str(Path.cwd()))  # downloads and caches outlast the work
    with unpacked(files) as folder, chdir(folder):
        return work()
