"""Stage: refuse a faulty params.yaml, even where no other stage reads the faulty key."""

from cscore.errors import InputError
from cscore.progress import say
from pipeline import stage
from pipeline.params import Params


def main(params: Params) -> None:
    if not params.own_folder.is_dir():
        raise InputError(f"own_folder: {params.own_folder} is no folder. Make it, or name another.")
    say(f"params.yaml is valid: {len(params.grid.cells())} cells in the grid")


if __name__ == "__main__":
    stage.run(main)
