"""Put a profile's grid into params.yaml: `python -m pipeline.profile [NAME]`.

Without a name: `quick` if its corpora can be reached and `sample` if not. A grid that the user
has edited is then left alone. With a name, such a grid is first saved as a profile of its own.
"""

import copy
import io
from itertools import chain, count
from pathlib import Path

from ruamel.yaml import YAML

from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.errors import InputError
from cscore.files import read_text, read_yaml, write_text
from cscore.progress import say
from pipeline import layout, stage
from pipeline.grid import Grid
from pipeline.params import Params


def main(params: Params, name: str | None = None) -> None:
    profiles = ready_profiles() | params.profiles
    automatic = [profiles.get("quick"), profiles.get("sample")]
    if name:
        reason = "As asked"
    elif params.grid not in automatic or None in automatic:
        say("Running the grid in params.yaml as it is. PROFILE=NAME chooses another.")
        return
    elif _reachable(profiles["quick"]):
        name, reason = "quick", "The corpora can be reached"
    else:
        name, reason = "sample", "The corpora cannot be reached by mirror or network"
    if name not in profiles:
        raise InputError(f"There is no profile {name!r}. Use {' or '.join(profiles)}.")
    changed = params.grid != profiles[name]
    if params.grid not in profiles.values():
        names = chain(["mine"], (f"mine_{number}" for number in count(2)))
        own = next(free for free in names if free not in profiles)
        _select(name, profiles[name], save_as=own)
        say(f"Your edited grid is saved as the profile `{own}`. Choose that to get it back.")
    elif changed:
        _select(name, profiles[name])
    rewritten = " (`grid` in params.yaml is rewritten)" if changed else ""
    say(f"{reason}: running the `{name}` profile{rewritten}.")


def ready_profiles() -> dict[str, Grid]:
    """Those of profiles.yaml, which leave out empty keys and `prepare`."""
    nothing: dict[str, list[str]] = {"corpus": [], "model": []}
    empty = {"prepare": [], "baseline": [], "benchmark": nothing, "entail": nothing}
    profiles = {}
    for name, given in read_yaml(Path(__file__).with_name("profiles.yaml")).items():
        grid = Grid.model_validate(empty | {"transfer": {}, "selftrain": {}} | given)
        used = [cell.corpus for cell in grid.cells()] + [c.train for c in grid.transfer.values()]
        used += [*(cell.pool for cell in grid.selftrain.values()), *grid.prepare]
        profiles[name] = grid.model_copy(update={"prepare": list(dict.fromkeys(used))})
    return profiles


def _reachable(grid: Grid) -> bool:
    sources = [CATALOGUE[name] for name in grid.prepare if name in CATALOGUE]
    return Downloads.of_workspace().can_reach(f for s in sources for f in s.remote_files())


def _select(name: str, grid: Grid, save_as: str | None = None) -> None:
    yaml = YAML()  # it keeps comments
    yaml.preserve_quotes = True
    document = yaml.load(read_text(layout.PARAMS))
    if save_as:
        document["profiles"] = document.get("profiles") or {}
        document["profiles"][save_as] = document["grid"]
    written = (document.get("profiles") or {}).get(name)
    document["grid"] = copy.deepcopy(written) or grid.model_dump(exclude_defaults=True)
    text = io.StringIO()
    yaml.width = 100
    yaml.indent(sequence=4, offset=2)
    yaml.dump(document, text)
    write_text(layout.PARAMS, text.getvalue())


if __name__ == "__main__":
    stage.run(main)
