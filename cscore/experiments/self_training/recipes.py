"""What can be set on self-training."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from cscore.models.kind import ModelSettings
from cscore.models.presets import NOTHING, Entries, settings_for
from cscore.settings import Settings

PoolPart = Literal["all", "hidden", "held_out"]
RECIPES: Entries = {
    # The budgets of Table 5 in Chopra et al. `paper` is the one for Hindi POS.
    "paper": {"rounds": 2, "sentences": 400},
    "paper_es_pos": {"rounds": 2, "sentences": 150},
    "paper_hi_ner": {"rounds": 3, "sentences": 100},
    "paper_es_ner": {"rounds": 3, "sentences": 500},
    # A stronger model that has learnt from all the labels teaches once, on many sentences.
    "improved": {"rounds": 1, "sentences": 3000, "selection": "novelty", "annotator_data": "all"}
    | {"annotator": "best"},
    "small": {"rounds": 2, "sentences": 20},
}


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
    confidence: float = Field(default=0, ge=0, lt=1)

    @model_validator(mode="after")
    def _settings_have_an_annotator(self) -> Self:
        if self.annotator_settings and not self.annotator:
            raise ValueError("annotator_settings needs an annotator")
        return self

    def annotator_for(
        self, task: str, entries: Entries = NOTHING, where: str = ""
    ) -> ModelSettings | None:
        """The annotator's settings, or None if the end-task model annotates."""
        if not self.annotator:
            return None
        return settings_for(
            self.annotator, task, self.annotator_settings, entries=entries, where=where
        )


class Design(Settings):
    """What a trial has to work with, and at which shares of it the model's growth is measured."""

    labelled: int | None = Field(default=None, ge=1)
    pool_part: PoolPart = "all"
    growth: list[Annotated[float, Field(gt=0, lt=1)]] = Field(default=[], max_length=20)
