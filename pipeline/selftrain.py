"""Stage: switch-point biased self-training of one tagger, with its controls."""

from dataclasses import replace
from typing import Any

from cscore.data.compatibility import languages_in_pool
from cscore.data.prepared import Corpus, read_corpus
from cscore.errors import InputError
from cscore.experiments.cross_validation import Tested
from cscore.experiments.self_training.trial import self_training_trial
from cscore.experiments.trainer import Plan
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.training import train_cell


def main(params: Params, name: str) -> None:
    setup = params.setups[cell := params.grid.cell("selftrain", name)]
    design, recipe, rule = params.grid.selftrain[name], setup.recipe, params.switch_rule
    assert recipe
    pool = read_corpus(layout.identified(design.pool))
    ids = (design.pool_part == "all" and pool.info.language_ids) or "predicted"
    details = {
        "recipe": design.recipe,
        "settings": recipe.model_dump(),
        "pool": pool.info.model_dump(include={"name", "credit", "licence", "sample"})
        | {"sha256": pool.checksum(), "part": design.pool_part, "language_ids": ids},
        "transductive": design.pool_part == "held_out",
        "labelled": design.labelled,
    }

    def experiment(corpus: Corpus[Any], plan: Plan) -> Tested:
        folds = corpus.folds(setup.folds)
        found = languages_in_pool(folds[0].train, pool.items)
        if lacking := [code for code in found if not found[code]]:
            raise InputError(
                f"The pool {design.pool} has next to none of the common {' or '.join(lacking)} "
                f"words of {cell.corpus}. Name a pool that mixes {' and '.join(found)}, in the "
                "corpus's script."
            )
        done = self_training_trial(
            folds, pool.items, plan, recipe, design, rule=rule, annotator=setup.annotator
        )
        return replace(done, details=details | done.details)

    train_cell(params, cell, experiment, pool.checksum(), design, rule)


if __name__ == "__main__":
    stage.run(main)
