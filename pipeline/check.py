"""Stage: refuse a faulty params.yaml, and write each other stage's plan."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from cscore.data.formats.hub import HUB, pinned_address
from cscore.errors import InputError
from cscore.files import replacing, write_json
from cscore.models.neural.revisions import commit_of
from cscore.progress import say
from cscore.settings import SettingsError
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.plans import plans


def main(params: Params) -> None:
    if not params.own_folder.is_dir():
        raise InputError(f"own_folder: {params.own_folder} is no folder. Make it, or name another.")
    if missing := dict.fromkeys(_missing_files(params)):
        raise SettingsError(list(missing), str(layout.PARAMS))
    planned = plans(params)
    for cell, setup in params.setups.items():
        planned[layout.plan(cell.stage, cell.name)]["revisions"] = {
            source: _resolved(commit_of, source, getattr(model, key))
            for model in setup.models()
            for key, source in model.pretrained.items()
            if not Path(source).exists()
        }
    for plan in planned.values():
        files = (file for own in plan.get("corpus", {}).get("splits", {}).values() for file in own)
        if on_hub := {own: _resolved(pinned_address, own) for own in files if own.startswith(HUB)}:
            plan["revisions"] = on_hub
    with replacing(layout.PLANS) as draft:
        draft.mkdir()
        for path, plan in planned.items():
            write_json(draft / path.relative_to(layout.PLANS), plan)
    say(f"params.yaml is valid: {len(params.grid.cells())} cells in the grid")


def _missing_files(params: Params) -> Iterator[str]:
    for cell, setup in params.setups.items():
        for key, path in (file for model in setup.models() for file in model.user_files.items()):
            if not Path(path).exists():
                yield (
                    f"models.{cell.model}.{key}: {path} does not exist; correct it, or leave "
                    f"{cell.model} out of the grid until it does"
                )


@cache
def _resolved(resolve: Callable[..., str | None], *names: str | None) -> str | None:
    """None for what the Hub does not give. The stage that needs it says why."""
    try:
        return resolve(*names)
    except InputError:
        return None


if __name__ == "__main__":
    stage.run(main)
