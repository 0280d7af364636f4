"""What can be set on a stack. docs/entailment.md describes each setting."""

from typing import Annotated, Literal

from pydantic import Field

from cscore.models.sources import Source
from cscore.models.wording.settings import COMMAS, RewritingSettings


class StackSettings(RewritingSettings):
    kind: Literal["stack"] = "stack"
    source: Source = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
    turns: Annotated[list[Annotated[int, Field(ge=1)]], COMMAS] = Field(default=[1], min_length=1)
    conflicts: bool = False
    restate: bool = True
    script: Literal["roman", "devanagari"] = "devanagari"
    c: float = Field(default=0.02, gt=0)
