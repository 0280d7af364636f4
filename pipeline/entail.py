"""Stage: train and test one entailment model on one corpus."""

from pipeline import benchmark, stage
from pipeline.params import Params


def main(params: Params, name: str) -> None:
    benchmark.main(params, "entail", name)


if __name__ == "__main__":
    stage.run(main)
