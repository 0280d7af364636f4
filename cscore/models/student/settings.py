"""What can be set on `student`. docs/models.md describes each setting."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny

from cscore.catalogue.entries import CATALOGUE
from cscore.models.kind import ModelSettings
from cscore.models.presets import NestingSettings

_Names = Annotated[
    list[Annotated[str, Field(min_length=1)]],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]


class StudentSettings(NestingSettings):
    nests, by_default = "teacher", "best"

    kind: Literal["student"] = "student"
    teacher: SerializeAsAny[ModelSettings]
    pool: _Names = Field(min_length=1)
    pool_columns: str | None = None
    sentences: int | None = Field(default=None, ge=1)
    confidence: float = Field(default=0, ge=0, lt=1)
    epochs: int | None = Field(default=None, ge=1)

    @property
    def needed_to_predict(self) -> list[ModelSettings]:
        return [self]

    @property
    def pools(self) -> list[str]:
        return [name for name in self.pool if name in CATALOGUE]

    @property
    def user_files(self) -> dict[str, str]:
        return {f"pool.{i}": name for i, name in enumerate(self.pool) if name not in CATALOGUE}
