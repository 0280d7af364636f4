"""What can be set on an entailment model."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from cscore.errors import InputError
from cscore.settings import Settings, validated


class DialogueSettings(Settings):
    """`c` is the inverse strength of regularisation. `rename` and `swap` add the augmentations."""

    kind: Literal["dialogue"] = "dialogue"
    c: float = Field(default=0.02, gt=0)
    rename: bool = False
    swap: bool = False
    augmented_weight: float = Field(default=0.5, gt=0)


ALIASES = {
    "dialogue": DialogueSettings(),
    "dialogue_speakers": DialogueSettings(rename=True, swap=True),
}


def entailment_settings(
    model: str, overrides: Mapping[str, object] | None = None
) -> DialogueSettings:
    if model not in ALIASES:
        raise InputError(f"{model!r} is no entailment model. Use {' or '.join(ALIASES)}.")
    return validated(DialogueSettings, ALIASES[model].model_dump() | dict(overrides or {}))
