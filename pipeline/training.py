"""What the stages that train taggers share: resuming, and DVCLive's curves."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from cscore.corpus.records import TagTask
from cscore.files import replacing
from cscore.neural.oversight import Epoch
from cscore.tagging.folds import Plan
from cscore.tagging.journal import Journal
from pipeline import layout
from pipeline.grid import Cell
from pipeline.params import Params


@contextmanager
def planned(params: Params, cell: Cell, task: TagTask, *facts: object) -> Iterator[Plan]:
    """`facts` must hold the data, and all else that shapes the run beside its model and seed.
    The journal is dropped once the block has written the outputs."""
    settings, home = params.models[cell.model], layout.journal(cell.stage, cell.name)
    journal = Journal.open(home, settings, params.seed, task, *facts)
    curves = journal.folder / "curves"
    curves.mkdir(parents=True, exist_ok=True)
    yield Plan(task, settings, params.seed, journal, partial(_log, curves))
    with replacing(layout.curves(cell.stage, cell.name)) as draft:
        draft.mkdir()
        for training in curves.iterdir():
            shutil.copytree(training / "plots/metrics", draft / training.name)
    shutil.rmtree(home)


def _log(curves: Path, training: str, epoch: Epoch) -> None:
    from dvclive.live import Live

    folder = str(curves / training)
    with Live(folder, resume=epoch.number > 1, save_dvc_exp=False, dvcyaml=None) as live:
        live.step = epoch.number
        live.log_metric("loss", epoch.loss)
        if epoch.dev is not None:
            live.log_metric("dev", epoch.dev)
