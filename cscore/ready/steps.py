"""The taggers of a pair's pipeline, each built when it is first needed."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from cscore.data.records import LAYER_OF
from cscore.errors import InputError, warn
from cscore.files import locked, replacing
from cscore.models.card import CARD
from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.models.training import load_tagger
from cscore.progress import say
from cscore.ready.cache import MINUTES, Quality, folder_of


class Unreachable(InputError):
    """The corpora of a recipe could not be fetched."""


def steps_for(pair: str, quality: Quality, text: Mapping[str, str], device: str) -> list[Any]:
    if text or pair not in MINUTES:
        if quality != "fast":
            raise InputError(
                f"{pair}{' from your own text' if text else ''} has one quality, fast. Leave out "
                f"--quality, which is for the ready pipelines {' and '.join(MINUTES)}."
            )
        steps = [identifier(pair, text)]
        say(f"{pair} gives language ids alone. {' and '.join(MINUTES)} also have POS and entities.")
        return steps
    try:
        return built_steps(pair, quality, device)
    except Unreachable as error:
        if quality != "fast":
            raise InputError(
                f"{pair} cannot be built at {quality}, as its corpora are out of reach. {error}"
            ) from error
        warn(
            f"{pair} gives no parts of speech or entities, and its language ids come from word "
            f"lists alone, as its corpora are out of reach. {error}"
        )
        return [identifier(pair, {})]


def identifier(pair: str, text: Mapping[str, str]) -> Any:
    """Language ids from word lists, or from raw text, with no corpus."""
    return FrequencyTagger.train((), FrequencySettings(pair=pair, text=dict(text)))


def built_steps(pair: str, quality: Quality, device: str) -> list[Any]:
    """The taggers of languages, parts of speech and entities, for a pair that has a recipe."""

    @cache
    def builder() -> Any:
        from cscore.ready.building import Builder

        minutes = MINUTES[pair][quality]
        say(f"Building {pair} at {quality}, once. It takes about {minutes} minutes on two cores.")
        try:
            return Builder(pair)
        except InputError as error:
            raise Unreachable(error) from error

    fast = _built(folder_of(pair, "fast"), lambda draft: builder().fast(draft))
    lid, pos, ner = (_opened(fast / task) for task in LAYER_OF)
    if quality == "best":
        from cscore.models.encoder.crfs import Crfs

        encoder = _built(folder_of(pair, "encoder"), lambda draft: builder().encoder(draft, device))
        both = replace(_opened(encoder, device), crfs=Crfs(1, pos, None), scripts=pos.scripts)
        _built(folder_of(pair, "best"), lambda draft: builder().best(draft, both))
        return [lid, both, ner]
    return [lid, pos, ner]


def _built(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Of two processes that start at once, one builds the folder and the other waits for it."""
    if not folder.exists():
        with locked(folder.parent):
            if not folder.exists():
                with replacing(folder) as draft:
                    fill(draft)
                say(f"Its card is {folder / CARD}")
    return folder


def _opened(folder: Path, device: str = "auto") -> Any:
    try:
        return load_tagger(folder, device=device)
    except InputError as error:
        if device != "auto":
            raise
        whole = folder.parent if folder.name in LAYER_OF else folder
        raise InputError(f"{folder}: is damaged. Delete {whole} to have it built again.") from error
