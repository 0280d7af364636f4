"""What can be set on self-training."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from cscore.models.encoder.settings import TaggerSettings, tagger_settings
from cscore.settings import Settings

PoolPart = Literal["all", "hidden", "held_out"]


class Recipe(Settings):
    """How a model is taught. The defaults are those of Chopra et al.; docs/self-training.md
    describes each setting."""

    rounds: int = Field(default=2, ge=1, le=100)
    sentences: int = Field(default=400, ge=1)
    direction: str = Field(default="worst", pattern=r"^(worst|rarer|penalty|[\w-]+>[\w-]+)$")
    annotator: str | None = Field(default=None, min_length=1)
    annotator_settings: dict[str, Any] = Field(default={})
    annotator_data: Literal["leaning", "all"] = "leaning"
    retrain_annotator: bool = True
    selection: Literal["leaning", "density", "novelty"] = "leaning"

    @model_validator(mode="after")
    def _annotator_is_valid(self) -> Self:
        if self.annotator:
            tagger_settings(self.annotator, self.annotator_settings)
        elif self.annotator_settings:
            raise ValueError("annotator_settings needs an annotator")
        return self

    def annotator_or(self, model: TaggerSettings) -> TaggerSettings:
        return tagger_settings(self.annotator, self.annotator_settings) if self.annotator else model


class Design(Settings):
    """What a trial has to work with, and at which shares of it the model's growth is measured."""

    labelled: int | None = Field(default=None, ge=1)
    pool_part: PoolPart = "all"
    growth: list[Annotated[float, Field(gt=0, lt=1)]] = Field(default=[], max_length=20)
