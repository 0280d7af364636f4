"""The labels that entailment models learn, and the pairs that all of them refuse."""

from collections.abc import Sequence

from cscore.data.records import CONTRADICTION, ENTAILMENT, VERDICTS, Pair
from cscore.errors import InputError, some

MAX_PREMISE_CHARACTERS = 50_000
MAX_HYPOTHESIS_CHARACTERS = 2_000


def verdicts_of(pairs: Sequence[Pair]) -> tuple[str, ...]:
    """The labels that a model of these pairs chooses from."""
    return VERDICTS if any(pair.label == VERDICTS[-1] for pair in pairs) else VERDICTS[:-1]


def check_training(pairs: Sequence[Pair]) -> None:
    if {pair.label for pair in pairs} != set(verdicts_of(pairs)):
        raise InputError(
            f"Training needs every pair labelled, some {ENTAILMENT} and some {CONTRADICTION}."
        )
    check_pairs(pairs)


def check_pairs(pairs: Sequence[Pair]) -> None:
    if empty := [p.id for p in pairs if not (p.premise.strip() and p.hypothesis.strip())]:
        raise InputError(f"pair {some(empty)}: the premise or the hypothesis is empty. Give both.")
    for pair in pairs:
        if (
            len(pair.premise) > MAX_PREMISE_CHARACTERS
            or len(pair.hypothesis) > MAX_HYPOTHESIS_CHARACTERS
        ):
            raise InputError(
                f"pair {pair.id}: too long. Shorten it to {MAX_PREMISE_CHARACTERS:,} characters "
                f"of premise and {MAX_HYPOTHESIS_CHARACTERS:,} of hypothesis."
            )
