"""Stages `benchmark` and `baseline`: train and test one tagger on one corpus."""

import time

from cscore.data.prepared import read_corpus
from cscore.experiments.cross_validation import benchmark
from cscore.experiments.trainer import Plan
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.training import watched


def main(params: Params, section: str, name: str) -> None:
    cell = params.grid.cell(section, name)
    corpus = read_corpus(layout.identified(cell.corpus))
    corpus, left_out = stage.unseen(corpus, params.folds[cell.model], params.models[cell.model])
    folds = corpus.folds(params.folds[cell.model])
    started = time.perf_counter()
    with watched(params, cell, corpus.info.tag_task, folds) as watch:
        plan = Plan(corpus.info.tag_task, params.models[cell.model], params.seed, watch)
        done = benchmark(folds, plan, params.seeds[cell.model])
        stage.write_outputs(
            params,
            cell,
            "benchmark",
            corpus.info,
            done.model,
            done.predictions,
            folds=len(folds),
            started=started,
            seeds=params.seeds[cell.model],
            device=done.model.device,
            training=done.training,
            left_out=left_out,
        )


if __name__ == "__main__":
    stage.run(main)
