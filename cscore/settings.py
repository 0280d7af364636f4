"""Settings are frozen, reject unknown keys and report all their faults at once."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cscore.errors import InputError

DEFAULT_SEED = 13
MAX_SEED = 2**32 - 1
Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Precision = Literal["auto", "float32", "bfloat16"]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


M = TypeVar("M", bound=BaseModel)


class SettingsError(InputError):
    """Every fault found in a group of settings."""

    def __init__(self, faults: list[str], source: str = "settings") -> None:
        super().__init__("\n  ".join([f"invalid {source}:", *faults]))
        self.faults = faults


def validated(
    schema: type[M],
    values: object,
    where: str = "",
    *,
    source: str = "settings",
    context: object = None,
) -> M:
    """The values as a `schema`, or a SettingsError about `source` whose keys start with `where`."""
    try:
        return schema.model_validate(values, context=context)
    except ValidationError as error:
        faults = [_describe(schema, fault, where) for fault in error.errors()]
        raise SettingsError(faults, source) from error


def _describe(schema: type[BaseModel], fault: Mapping[str, Any], where: str) -> str:
    location = [str(part) for part in fault["loc"]]
    key = ".".join(filter(None, [where, *location]))
    if fault["type"] == "missing":
        return f"{key}: is missing"
    if fault["type"] == "value_error":
        if isinstance(cause := fault["ctx"]["error"], SettingsError):
            return "; ".join(".".join(filter(None, [key, inner])) for inner in cause.faults)
        return f"{key or 'settings'}: {' '.join(str(cause).split())}"
    if fault["type"] != "extra_forbidden":
        return f"{key}: {fault['msg']}, not {str(fault['input'])[:60]!r}"
    if len(location) > 1:
        return f"{key}: unknown key"
    known = [name for name in schema.model_fields if name != "kind"]
    close = get_close_matches(location[0], known, n=1)
    hint = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(known)}"
    return f"{key}: unknown key; {hint}"
