"""Stage: cross-validate one entailment model on premise-grouped folds."""

import time

from cscore.corpus.prepared import read_corpus
from cscore.entailment.cross_validation import cross_validate
from cscore.results.runs import MAIN
from pipeline import layout, stage
from pipeline.params import Params


def main(params: Params, name: str) -> None:
    cell = params.grid.cell("entail", name)
    corpus = read_corpus(layout.identified(cell.corpus))
    folds = corpus.folds(params.folds[cell.model])
    started = time.perf_counter()
    done = cross_validate(folds, params.models[cell.model], seed=params.seed)
    stage.write_outputs(
        params,
        cell,
        "entailment",
        corpus.info,
        done.model,
        {MAIN: done.predictions},
        folds=len(folds),
        started=started,
    )


if __name__ == "__main__":
    stage.run(main)
