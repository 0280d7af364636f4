"""How a stage starts."""

import sys
from collections.abc import Callable

from cscore.errors import plain_messages
from cscore.files import read_yaml
from pipeline import layout
from pipeline.params import Params, load_code_of, parse_params


def load_params() -> Params:
    """The working folder's params.yaml, with the files under `code` imported."""
    raw = read_yaml(layout.PARAMS)
    load_code_of(raw)
    return parse_params(raw)


def run(stage: Callable[..., None]) -> None:
    """Call a stage with the validated params and its command-line arguments."""
    with plain_messages():
        stage(load_params(), *sys.argv[1:])
