"""Stages `benchmark` and `baseline`: train and test one tagger on one corpus."""

import time

from cscore.corpus.prepared import read_corpus
from cscore.results.runs import MAIN
from cscore.tagging.benchmark import benchmark
from pipeline import layout, stage
from pipeline.params import Params


def main(params: Params, section: str, name: str) -> None:
    cell = params.grid.cell(section, name)
    corpus = read_corpus(layout.identified(cell.corpus))
    folds = corpus.folds(params.folds[cell.model])
    started = time.perf_counter()
    done = benchmark(folds, corpus.info.tag_task, params.models[cell.model], seed=params.seed)
    stage.write_outputs(
        params,
        cell,
        "benchmark",
        corpus.info,
        done.model,
        {MAIN: done.predictions},
        folds=len(folds),
        started=started,
        device=done.model.device,
    )


if __name__ == "__main__":
    stage.run(main)
