"""Stages `baseline`, `benchmark` and `single`: train and test one model on one corpus."""

from typing import Any

from cscore.data.prepared import Corpus
from cscore.experiments.cross_validation import Tested, cross_validate
from cscore.experiments.fixed_split import score_once
from cscore.experiments.trainer import Plan
from pipeline import stage
from pipeline.params import Params
from pipeline.training import train_cell


def main(params: Params, section: str, name: str) -> None:
    setup = params.setups[cell := params.grid.cell(section, name)]

    def experiment(corpus: Corpus[Any], plan: Plan) -> Tested:
        folds = corpus.folds(setup.folds)
        if corpus.info.split == "folds" or plan.task.cuts_dev:
            return cross_validate(folds, plan, setup.seeds)
        return score_once(folds[0], setup.folds, plan, setup.seeds)

    train_cell(params, cell, experiment)


if __name__ == "__main__":
    stage.run(main)
