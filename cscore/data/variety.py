"""Refusing training data from which nothing can be learnt."""

from collections.abc import Iterable

from cscore.errors import InputError


def check_variety(labels: Iterable[str]) -> None:
    if len(different := set(labels)) == 1:
        raise InputError(
            f"every training label is {different.pop()!r}, so a model could give no other. "
            "Check the label column, and that this is no test file with hidden labels."
        )
