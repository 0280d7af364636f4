"""Put a profile's runs into params.yaml: `python -m pipeline.profile [NAME]`.

Without a name, it takes `quick` if its corpora can be reached and `sample` if not, and leaves alone
runs that the user has edited. With a name, it first saves such runs as a profile of the user's.
"""

import io
import sys
from itertools import chain, count
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from cscore.catalogue.download import Downloads
from cscore.errors import InputError, plain_messages
from cscore.files import read_text, read_yaml, write_text
from cscore.progress import say
from pipeline import layout
from pipeline.params import Params, parse_params

READY_PROFILES = Path(__file__).with_name("profiles.yaml")


def main(name: str | None = None) -> None:
    raw = read_yaml(layout.PARAMS)
    parse_params(raw)
    document, saved = _with_comments(layout.PARAMS), _saved_profiles()
    profiles, runs = {**_with_comments(READY_PROFILES), **saved}, raw["runs"]
    if name:
        reason = "As asked"
    elif runs not in (profiles["quick"], profiles["sample"]):
        say("Running the runs in params.yaml as they are. PROFILE=NAME chooses others.")
        return
    elif _reachable(parse_params(raw | {"runs": profiles["quick"]})):
        name, reason = "quick", "The corpora can be reached"
    else:
        name, reason = "sample", "The corpora cannot be reached by mirror or network"
    if name not in profiles:
        raise InputError(f"There is no profile {name!r}. Use {' or '.join(profiles)}.")
    if runs not in profiles.values():
        names = chain(["mine"], (f"mine_{number}" for number in count(2)))
        free = next(candidate for candidate in names if candidate not in profiles)
        saved[free] = document["runs"]
        _write(layout.OWN_PROFILES, saved)
        say(f"Your edited runs are saved in {layout.OWN_PROFILES}, as the profile `{free}`.")
    if changed := runs != profiles[name]:
        document["runs"] = profiles[name]
        _write(layout.PARAMS, document)
    rewritten = " (`runs` in params.yaml is rewritten)" if changed else ""
    say(f"{reason}: running the `{name}` profile{rewritten}.")


def _saved_profiles() -> Any:
    if not layout.OWN_PROFILES.exists() or (saved := read_yaml(layout.OWN_PROFILES)) is None:
        return {}
    if not isinstance(saved, dict):
        raise InputError(f"{layout.OWN_PROFILES}: should have each profile's runs under its name.")
    return _with_comments(layout.OWN_PROFILES)


def _reachable(params: Params) -> bool:
    files = (file for name in params.corpora for file in params.sources[name].remote_files())
    return Downloads.of_workspace().can_reach(files)


def _with_comments(path: Path) -> Any:
    yaml = YAML()
    yaml.preserve_quotes = True
    return yaml.load(read_text(path))


def _write(path: Path, document: Any) -> None:
    yaml, text = YAML(), io.StringIO()
    yaml.width = 200  # a run stays on its line
    yaml.indent(sequence=4, offset=2)
    yaml.dump(document, text)
    write_text(path, text.getvalue())


if __name__ == "__main__":
    with plain_messages():
        main(*sys.argv[1:])
