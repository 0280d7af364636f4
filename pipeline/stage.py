"""How a stage starts."""

import sys
from collections.abc import Callable

from cscore.errors import plain_messages
from pipeline.params import load_params


def run(stage: Callable[..., None]) -> None:
    """Call a stage with the validated params and its command-line arguments."""
    with plain_messages():
        stage(load_params(), *sys.argv[1:])
