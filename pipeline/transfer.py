"""Stage: train one model on one corpus and test it on another."""

from dataclasses import replace
from typing import Any

from cscore.data.prepared import Corpus, read_corpus
from cscore.experiments.cross_validation import Tested, cross_validate
from cscore.experiments.trainer import Plan
from cscore.experiments.transfer import transfer_fold
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.training import train_cell


def main(params: Params, name: str) -> None:
    cell = params.grid.cell("transfer", name)
    source = read_corpus(layout.identified(params.grid.transfer[name].train))

    def experiment(target: Corpus[Any], plan: Plan) -> Tested:
        fold = transfer_fold(source, target, params.setups[cell].folds)
        details = source.info.model_dump(include={"name", "credit", "licence", "sample"}) | {
            "sha256": source.checksum(),
            "cleared": len(source.items) - len(fold.train) - len(fold.dev),
        }
        return replace(cross_validate([fold], plan, params.setups[cell].seeds), details=details)

    train_cell(params, cell, experiment, source.checksum(), trained_on=source.info)


if __name__ == "__main__":
    stage.run(main)
