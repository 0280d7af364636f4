"""What the stages that train share: resuming, the cluster and DVCLive's curves."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from cscore.experiments.cluster import connected
from cscore.experiments.journal import Journal
from cscore.experiments.workers import Runner
from cscore.files import DESKTOP_FILES, contents, locked, replacing
from cscore.fingerprints import stamp
from cscore.models.callbacks import Epoch
from pipeline import layout
from pipeline.grid import Cell
from pipeline.params import Params


@contextmanager
def watched(params: Params, cell: Cell, *facts: object) -> Iterator[Runner]:
    """`facts` must hold the data, and all else that shapes the run beside its model and seed.
    The journal is dropped once the block has written the outputs. A cell runs once at a time."""
    settings, home = params.models[cell.model], layout.journal(cell.stage, cell.name)
    inputs = _local_inputs(params, cell)
    refusal = f"{cell.stage} {cell.name} is running already. Wait for it to end, or stop it."
    with locked(home, refusal):
        journal = Journal.open(home, settings, params.seed, [*map(stamp, inputs)], *facts)
        curves = journal.folder / "curves"
        curves.mkdir(parents=True, exist_ok=True)
        with connected(params.ray, inputs) as cluster:
            yield Runner(journal, partial(_log, curves), cluster)
        with replacing(layout.curves(cell.stage, cell.name)) as draft:
            draft.mkdir()
            ignore = shutil.ignore_patterns(*DESKTOP_FILES)
            for training in contents(curves):
                shutil.copytree(training / "metrics", draft / training.name, ignore=ignore)
        shutil.rmtree(home)


def _local_inputs(params: Params, cell: Cell) -> list[str | None]:
    """The settings that may name a folder or a file."""
    model = params.models[cell.model]
    named = [getattr(model, key, None) for key in ("source", "translator")]
    if cell.stage == "selftrain":
        annotator = params.recipes[params.grid.selftrain[cell.name].recipe].annotator_or(model)
        named.append(getattr(annotator, "source", None))
    return named


def _log(curves: Path, training: str, epoch: Epoch) -> None:
    """DVCLive's writer alone: its `Live` also reads git, and fails before the first commit."""
    from dvclive.plots.metric import Metric

    for name, value in (("loss", epoch.loss), ("dev", epoch.dev)):
        if value is not None:
            curve = Metric(name, str(curves / training))
            if epoch.number == 1:  # a resumed training reports its epochs again
                curve.output_path.unlink(missing_ok=True)
            curve.step = epoch.number
            curve.dump(value)
