"""From a name to a model's settings, for --model, params.yaml, Python and annotators alike."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field, ValidationInfo, model_validator

from cscore.errors import InputError
from cscore.files import read_yaml
from cscore.models.folder import MANIFEST, open_model
from cscore.models.kind import ModelSettings
from cscore.models.table import KINDS, kind_named
from cscore.settings import SettingsError, validated

# The pairs that have a ready model, and the folder that holds those models.
PAIRS = ("hi-en", "es-en")
SHIPPED = Path(__file__).parents[1] / "ready" / "shipped"
ENCODERS = {
    "minilm": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "bert": "google-bert/bert-base-uncased",
    "mbert": "google-bert/bert-base-multilingual-cased",
    "mbert_uncased": "google-bert/bert-base-multilingual-uncased",
    "distilmbert": "distilbert/distilbert-base-multilingual-cased",
    "xlmr": "FacebookAI/xlm-roberta-base",
    "xlmr_large": "FacebookAI/xlm-roberta-large",
}
# An alias, a Hub id or a folder.
ModelSource = Annotated[
    str, Field(min_length=1), AfterValidator(lambda name: ENCODERS.get(name, name))
]
# A branch, tag or commit of a Hub model. Training replaces it with the commit's hash.
HubRevision = Annotated[str | None, Field(min_length=1)]
Entries = Mapping[str, Mapping[str, Any]]
NOTHING: Mapping[str, Any] = MappingProxyType({})
# These keys say how a model is benchmarked, and not what it is.
PROTOCOL_KEYS = ("folds", "seeds", "limit")


def settings_for(
    name: str,
    task: str,
    changes: Mapping[str, object] | None = None,
    *,
    entries: Entries = NOTHING,
    where: str = "",
) -> ModelSettings:
    """The settings of one of the user's `entries`, a preset, a kind, a Hub id or a folder, with
    some `changes`. A fault's key starts with `where`."""
    values = {k: v for k, v in definition(name, task, entries).items() if k not in PROTOCOL_KEYS}
    kinds = [values["kind"]] if "kind" in values else _fine_tuners(task)
    if not kinds or kinds[0] not in [*KINDS]:
        raise SettingsError([f"{where or name}.kind: should be one of {', '.join(KINDS)}"])
    if task not in (kind := kind_named(kinds[0])).tasks:
        served = " or ".join(kind.tasks)
        raise SettingsError([f"{where or name}: is a model for the task {served}, not {task}"])
    context = task, {other: entry for other, entry in entries.items() if other != name}
    values |= changes or {}
    given_sources = [entry.get("source") for entry in (changes or {}, *entries.values())]
    if "source" in values and values["source"] not in given_sources:
        _refuse_unknown(str(values["source"]), task, where)
    settings: ModelSettings = validated(kind.settings, values, where, context=context)
    return settings


def definition(name: str, task: str, entries: Entries = NOTHING) -> dict[str, Any]:
    """A name's values, not yet validated. An entry with a `kind` stands alone. Any other changes
    its `preset`, which by default is the preset of the same name."""
    values = dict(entries.get(name, {}))
    others = {other: entry for other, entry in entries.items() if other != name}
    if "kind" in values:
        return values
    if "preset" not in values:
        values = (_presets().get(task, {}).get(name) or _presets()["any"].get(name, {})) | values
    if parent := values.pop("preset", None):
        return definition(str(parent), task, others) | values
    if "kind" in values:
        return values
    if name in KINDS:
        return {"kind": name} | values
    return (
        {"kind": "ready", "start": name} if _is_ready_folder(name) else {"source": name}
    ) | values


def _is_ready_folder(name: str) -> bool:
    if name in ENCODERS or not Path(name, MANIFEST).is_file():
        return False
    return open_model(Path(name)).settings.get("kind") == "ready"


def known_names() -> set[str]:
    return {*KINDS, *ENCODERS}.union(*_presets().values())


def names_an_encoder(name: str) -> bool:
    """Whether it is an alias or a folder, or looks like a Hub id. The oldest Hub ids have no owner,
    but they have a hyphen, as in `xlm-roberta-base`."""
    like_a_hub_id = "/" in name or ("-" in name and name.replace("-", "_") not in known_names())
    return name in ENCODERS or like_a_hub_id or Path(name).is_dir()


def _refuse_unknown(name: str, task: str, where: str) -> None:
    if names_an_encoder(name):
        return
    kinds = [kind for kind in KINDS if task in kind_named(kind).tasks]
    close = get_close_matches(name, known_names(), n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    message = (
        f"There is no model called {name!r}.{hint} Use fast or best; a kind ({', '.join(kinds)}); "
        f"an encoder ({', '.join(ENCODERS)}); a preset of cscore/models/presets.yaml; a folder; "
        "or a Hub id, such as FacebookAI/xlm-roberta-base."
    )
    raise SettingsError([f"{where}: {message}"]) if where else InputError(message)


def _fine_tuners(task: str) -> list[str]:
    return [name for name in KINDS if (k := kind_named(name)).fine_tunes and task in k.tasks]


@cache
def _presets() -> dict[str, dict[str, dict[str, Any]]]:
    return dict(read_yaml(Path(__file__).with_suffix(".yaml")))


class NestingSettings(ModelSettings):
    """Settings that name another model, such as a teacher.

    The field called `nests` takes a model's name, or an entry as under `models` in params.yaml,
    and holds that model's whole settings. A key such as `teacher.epochs` changes one of them.
    """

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
