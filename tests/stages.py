"""The pipeline's stages in one process, since starting one for each takes most of a test's time.

`python tests/stages.py [STAGE@RUN...]` does in the working folder what `dvc repro` would.
"""

import sys

from pipeline import audit, check, prepare, score, stage, train


def named_runs(*names):
    """A section of `runs`, from names written CORPUS-MODEL."""
    return {name: dict(zip(("corpus", "model"), name.split("-"), strict=True)) for name in names}


if __name__ == "__main__":
    params, chosen = stage.load_params(), [tuple(run.split("@")) for run in sys.argv[1:]]
    check.main(params)
    prepare.main(params)
    audit.main(params)
    for key in chosen or params.runs:
        train.main(params, *key)
        score.main(params, *key)
