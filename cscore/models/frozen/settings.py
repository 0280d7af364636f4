"""What can be set on `frozen`. docs/models.md describes each setting."""

from typing import Literal

from pydantic import Field, PositiveInt

from cscore.models.kind import ModelSettings
from cscore.models.sources import ENCODERS, Revision, Source
from cscore.settings import Precision


class FrozenSettings(ModelSettings):
    kind: Literal["frozen"] = "frozen"
    source: Source = ENCODERS["xlmr_large"]
    revision: Revision = None
    layers: list[PositiveInt] | None = Field(default=None, min_length=1, max_length=8)
    respell: bool | Literal["auto"] = "auto"
    networks: int = Field(default=3, ge=1, le=20)
    epochs: int | None = Field(default=None, ge=1)
    batch_size: int = Field(default=16, ge=1)
    learning_rate: float = Field(default=0.002, gt=0, lt=1)
    precision: Precision = "auto"
    tagging_precision: Precision = "float32"
    lexical: float = Field(default=0.6, ge=0, le=100)
    entity_factor: float = Field(default=0.5, ge=0, le=100)
    entity_bonus: float = Field(default=1, ge=-10, le=10)
    sources: bool = True

    @property
    def pretrained(self) -> dict[str, str]:
        return {"revision": self.source}

    def lexical_weight(self, task: str) -> float:
        return self.lexical * (self.entity_factor if task == "ner" else 1)
