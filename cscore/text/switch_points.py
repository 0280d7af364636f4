"""Where a sentence changes language."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from cscore.errors import InputError
from cscore.text.languages import is_neutral

SwitchRule = Literal["skip-neutral", "adjacent"]
DEFAULT_RULE: SwitchRule = "skip-neutral"


@dataclass(frozen=True, slots=True)
class SwitchPoint:
    """`index` is the first token of the new language, `previous` the last of the old one."""

    index: int
    previous: int
    direction: str


def switch_points(languages: Sequence[str], rule: SwitchRule = DEFAULT_RULE) -> list[SwitchPoint]:
    """The switches in one sentence's language codes, where `other`, `ne` and such are neutral.

    Under `skip-neutral` a neutral token is passed over; under `adjacent` it breaks the chain.
    """
    if rule not in _RULES:
        raise InputError(f"Unknown switch rule {rule!r}. Use one of: {', '.join(_RULES)}.")
    points = []
    previous = None
    for index, language in enumerate(languages):
        if is_neutral(language):
            if rule == "adjacent":
                previous = None
            continue
        if previous is not None and languages[previous] != language:
            points.append(SwitchPoint(index, previous, f"{languages[previous]}>{language}"))
        previous = index
    return points


def count_switches(
    sentences: Iterable[Sequence[str]], rule: SwitchRule = DEFAULT_RULE
) -> Counter[str]:
    return Counter(
        point.direction for languages in sentences for point in switch_points(languages, rule)
    )


def leans(languages: Sequence[str], direction: str, rule: SwitchRule = DEFAULT_RULE) -> bool:
    """Whether a sentence switches in `direction` more often than back (the paper's s > 1)."""
    counts = count_switches([languages], rule)
    return counts[direction] > counts[reverse(direction)]


def reverse(direction: str) -> str:
    source, _, target = direction.partition(">")
    return f"{target}>{source}"


_RULES = get_args(SwitchRule)
