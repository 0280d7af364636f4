"""The one error and the one warning that users' input can cause."""

import warnings
from collections.abc import Iterable
from itertools import islice


class InputError(ValueError):
    """Input that cannot be used. The message names the place, the cause and the remedy."""


class InputWarning(UserWarning):
    """Input that was used, but may not give what the user meant."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def some(values: Iterable[str], limit: int = 5) -> str:
    """The first few values, quoted, for a message."""
    shown = list(islice(values, limit + 1))
    listed = ", ".join(repr(value[:40]) for value in shown[:limit])
    return listed + (", ..." if len(shown) > limit else "")
