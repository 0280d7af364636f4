"""Paul Tol's colours stand for everything but languages."""

from cscore.data.drawing import of_language
from cscore.text.languages import NEUTRAL

SERIES = ("#AA4499", "#44AA99", "#999933", "#CC6677", "#8877DD", "#888888")


def of_direction(direction: str) -> str:
    """That of the language switched to. Any other slice is grey."""
    return of_language(direction.partition(">")[2] or NEUTRAL)
