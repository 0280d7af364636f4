"""Stage: train one tagger on one corpus and test it on another."""

import time

from cscore.data.prepared import read_corpus
from cscore.experiments.cross_validation import benchmark
from cscore.experiments.trainer import Plan
from cscore.experiments.transfer import transfer_fold
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.training import watched


def main(params: Params, name: str) -> None:
    cell = params.grid.cell("transfer", name)
    source = read_corpus(layout.identified(params.grid.transfer[name].train))
    target = read_corpus(layout.identified(cell.corpus))
    target, left_out = stage.unseen(target, len(target.positions), params.models[cell.model])
    fold = transfer_fold(source, target)
    started = time.perf_counter()
    details = source.info.model_dump(include={"name", "credit", "licence", "sample"}) | {
        "sha256": source.checksum(),
        "cleared": len(source.items) - len(fold.train) - len(fold.dev),
    }
    with watched(params, cell, target.info.tag_task, fold) as watch:
        plan = Plan(target.info.tag_task, params.models[cell.model], params.seed, watch)
        done = benchmark([fold], plan, params.seeds[cell.model])
        stage.write_outputs(
            params,
            cell,
            "benchmark",
            source.info,
            done.model,
            done.predictions,
            folds=len(target.positions),
            started=started,
            seeds=params.seeds[cell.model],
            device=done.model.device,
            training=done.training,
            details=details,
            left_out=left_out,
        )


if __name__ == "__main__":
    stage.run(main)
