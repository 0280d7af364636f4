"""Stage: switch-point biased self-training of one tagger, with its controls."""

import time

from cscore.data.prepared import read_corpus
from cscore.experiments.self_training.trial import self_training_trial
from cscore.experiments.trainer import Plan
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.training import watched


def main(params: Params, name: str) -> None:
    cell = params.grid.cell("selftrain", name)
    chosen = params.grid.selftrain[name]
    corpus = read_corpus(layout.identified(chosen.corpus))
    pool = read_corpus(layout.identified(chosen.pool))
    recipe = params.recipes[chosen.recipe]
    models = params.models[cell.model], recipe.annotator_or(params.models[cell.model])
    corpus, left_out = stage.unseen(corpus, params.folds[cell.model], *models)
    folds = corpus.folds(params.folds[cell.model])
    started = time.perf_counter()
    facts = folds, pool.items, recipe, chosen, params.switch_rule
    with watched(params, cell, corpus.info.tag_task, *facts) as watch:
        plan = Plan(corpus.info.tag_task, params.models[cell.model], params.seed, watch)
        trial = self_training_trial(
            folds, pool.items, plan, recipe, chosen, rule=params.switch_rule
        )
        details = {
            "recipe": chosen.recipe,
            "settings": recipe.model_dump(),
            "pool": pool.info.model_dump(include={"name", "credit", "licence", "sample"})
            | {"sha256": pool.checksum(), "part": chosen.pool_part}
            | {
                "language_ids": (chosen.pool_part == "all" and pool.info.language_ids)
                or "predicted"
            },
            "transductive": chosen.pool_part == "held_out",
            "labelled": chosen.labelled,
            "annotator": recipe.annotator_or(plan.settings).model_dump(),
            "folds": trial.folds,
        }
        stage.write_outputs(
            params,
            cell,
            "selftrain",
            corpus.info,
            trial.model,
            trial.predictions,
            folds=len(folds),
            started=started,
            device=trial.model.device,
            details=details,
            left_out=left_out,
        )


if __name__ == "__main__":
    stage.run(main)
