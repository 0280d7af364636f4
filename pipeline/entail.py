"""Stage: train and test one entailment model, on folds or on a fixed split."""

import time

from cscore.data.prepared import read_corpus
from cscore.experiments.fixed_split import Trial, cross_validate, score_once
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.training import watched


def main(params: Params, name: str) -> None:
    cell = params.grid.cell("entail", name)
    corpus = read_corpus(layout.identified(cell.corpus))
    settings, most = params.models[cell.model], params.folds[cell.model]
    corpus, left_out = stage.unseen(corpus, most, settings)
    folds, started = corpus.folds(most), time.perf_counter()
    with watched(params, cell, folds, most) as watch:
        trial = Trial(settings, params.seed, corpus.items, watch)
        if corpus.info.split == "folds":
            done = cross_validate(folds, trial)
        else:
            done = score_once(folds[0], most, trial)
        stage.write_outputs(
            params,
            cell,
            "entailment",
            corpus.info,
            done.model,
            done.predictions,
            folds=len(folds),
            started=started,
            device=done.model.device,
            details=done.details,
            left_out=left_out,
        )


if __name__ == "__main__":
    stage.run(main)
