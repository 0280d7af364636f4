"""Stage: refuse a faulty params.yaml, even where no other stage reads the faulty key."""

from cscore.progress import say
from pipeline import stage
from pipeline.params import Params


def main(params: Params) -> None:
    say(f"params.yaml is valid: {len(params.grid.cells())} cells in the grid")


if __name__ == "__main__":
    stage.run(main)
