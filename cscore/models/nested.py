"""Settings that name another model, such as a teacher."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import ValidationInfo, model_validator

from cscore.models.kind import ModelSettings
from cscore.models.presets import NOTHING, settings_for
from cscore.models.table import kind_named


class NestingSettings(ModelSettings):
    """The field called `nests` takes a model's name, or an entry as under `models` in params.yaml,
    and holds that model's whole settings. A key such as `teacher.epochs` changes one of them."""

    nests: ClassVar[str]
    by_default: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _resolved(cls, values: Any, info: ValidationInfo) -> Any:
        key, prefix = cls.nests, f"{cls.nests}."
        given = values.get(key, cls.by_default)
        if isinstance(given, ModelSettings):
            return values
        task, entries = info.context or ("pos", NOTHING)
        entry = dict(given) if isinstance(given, Mapping) else {"preset": str(given)}
        if not entry.keys() & {"kind", "preset", "source"}:
            entry["preset"] = cls.by_default
        changes = {k.removeprefix(prefix): v for k, v in values.items() if k.startswith(prefix)}
        inner = settings_for(prefix, task, changes, entries={**entries, prefix: entry}, where=key)
        if kind_named(inner.kind).collect:
            raise ValueError(f"{key} must be a model that cscore trains, not outside predictions")
        return {k: v for k, v in values.items() if not k.startswith(prefix)} | {key: inner}

    @property
    def inner(self) -> ModelSettings:
        settings: ModelSettings = getattr(self, self.nests)
        return settings

    @property
    def trained(self) -> list[ModelSettings]:
        return [self, *self.inner.trained]

    @property
    def uses_dev(self) -> bool:
        return self.inner.uses_dev
