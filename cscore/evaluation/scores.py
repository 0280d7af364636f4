"""The scores object. It is typed, and is plain JSON; docs/scoring.md describes each key."""

from typing import Literal, NamedTuple, Required

from pydantic import ConfigDict, StrictFloat, StrictInt, with_config
from typing_extensions import TypedDict

Share = StrictFloat | None
Interval = list[StrictFloat] | None
# A stored file may have keys that this release does not know.
open_ended = with_config(ConfigDict(extra="allow"))


@open_ended
class Slice(TypedDict, total=False):
    n: Required[StrictInt]
    entities: StrictInt
    accuracy: Share
    accuracy_ci: Interval
    precision: Share
    precision_ci: Interval
    f1: Share
    f1_ci: Interval
    f1_strict: Share
    f1_strict_ci: Interval
    f1_weighted: Share
    f1_weighted_ci: Interval


class ItemCounts(TypedDict, total=False):
    gold: Required[int]
    scored: Required[int]
    in_train: int
    missing: int
    aligned: int
    aligned_tokens: int


@open_ended
class Scores(TypedDict, total=False):
    overall: Required[Slice]
    switch: Required[dict[str, Slice]]
    gap: dict[str, Slice]
    penalty: dict[str, Slice]
    by_language: dict[str, Slice]
    by_distance: dict[str, Slice]
    by_mixing: dict[str, Slice]
    by_vocabulary: dict[str, Slice]
    by_length: dict[str, Slice]
    by_turns: dict[str, Slice]
    by_speakers: dict[str, Slice]
    by_negation: dict[str, Slice]
    by_tag: dict[str, dict[str, Slice]]
    unmerged: Slice
    merged_labels: dict[str, int]
    confusion: dict[str, dict[str, dict[str, int]]]
    items: ItemCounts
    language_ids: Literal["gold", "predicted"] | None


class Estimate(NamedTuple):
    """A figure and its interval. They are None with nothing to score, or with too few units."""

    value: float | None
    interval: list[float] | None

    @classmethod
    def of(cls, part: Slice, name: str) -> "Estimate":
        return cls._make(part.get(key) for key in (name, f"{name}_ci"))


def slices_of(scores: Scores, most: int | None = None) -> dict[str, Slice]:
    """The overall slice and each switch direction's, or only the `most` commonest directions'."""
    switch = scores["switch"]
    kept = sorted(switch, key=lambda name: -switch[name]["n"])[:most]
    return {"overall": scores["overall"], **{name: switch[name] for name in sorted(kept)}}
