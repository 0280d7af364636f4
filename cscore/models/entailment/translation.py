"""Translators: a dictionary, a table of whole texts, or a sequence-to-sequence model."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from cscore.cache import MapCache, cached_map, model_key
from cscore.data.formats.delimited import delimited_rows, delimiter_of
from cscore.errors import InputError, some
from cscore.files import read_json, read_text, write_json
from cscore.fingerprints import module_digest
from cscore.models.neural.revisions import commit_of
from cscore.text.transliteration import DEVANAGARI_WORD, normal

FILE = "translations.json"
_BATCH = 16
# The tokens by which NLLB, mBART and M2M100 are told a language.
_LANGUAGE_TOKENS = (
    {"en": "eng_Latn", "hi": "hin_Deva"},
    {"en": "en_XX", "hi": "hi_IN"},
    {"en": "__en__", "hi": "__hi__"},
)
_CODE = module_digest(__name__, "tokenizers", "torch", "transformers")


@dataclass(frozen=True)
class Dictionary:
    """A word-for-word translator. A word that it lacks stays as it is."""

    words: dict[str, str]

    @classmethod
    def of(cls, entries: Sequence[tuple[str, str]], target: str) -> "Dictionary":
        """From (English, Hindi) entries, of which a word's first counts, into `hi` or `en`."""
        usable = [(en, hi) for en, hi in reversed(entries) if DEVANAGARI_WORD.fullmatch(hi)]
        return cls(dict(usable) if target == "hi" else {normal(hi): en for en, hi in usable})

    @classmethod
    def read(cls, folder: Path) -> "Dictionary":
        return cls(read_json(folder / FILE))

    def write(self, folder: Path) -> None:
        write_json(folder / FILE, self.words)

    def translate(self, texts: Sequence[str]) -> list[str]:
        return [" ".join(self.words.get(normal(w), w) for w in text.split()) for text in texts]


@dataclass(frozen=True)
class Supplied:
    """Translations that the user made of whole premises and hypotheses."""

    texts: dict[str, str]

    @classmethod
    def of(cls, path: Path) -> "Supplied":
        """From a table with a text and its translation in each row."""
        texts, text = {}, read_text(path)
        delimiter = delimiter_of(text[:20_000], path.suffix.lower(), False) or "\t"
        for number, cells in delimited_rows(io.StringIO(text), path, delimiter):
            if len(filled := [cell.strip() for cell in cells if cell.strip()]) > 2:
                raise InputError(
                    f"{path}, line {number}: has {len(filled)} cells. Write a text and its "
                    "translation, and put a cell that holds the separator in quotes."
                )
            if len(filled) == 2:
                texts[" ".join(filled[0].split())] = filled[1]
        return cls(texts)

    @classmethod
    def read(cls, folder: Path) -> "Supplied":
        return cls(read_json(folder / FILE))

    def write(self, folder: Path) -> None:
        write_json(folder / FILE, self.texts)

    def translate(self, texts: Sequence[str]) -> list[str]:
        keys = [" ".join(text.split()) for text in texts]
        if missing := dict.fromkeys(key for key in keys if key not in self.texts):
            raise InputError(
                f"The supplied translations lack {len(missing):,} text(s): {some(missing, 3)}. "
                "Add a row for each, and train again."
            )
        return [self.texts[key] for key in keys]


@dataclass(frozen=True)
class ModelTranslator:
    """Any Hugging Face translation model. `prompt` goes before each text, as T5 needs."""

    source: str
    target: str
    prompt: str
    device: str
    cache: bool = False
    revision: str | None = None

    def write(self, folder: Path) -> None:
        """The settings name the model, so nothing is stored."""

    def translate(self, texts: Sequence[str]) -> list[str]:
        key = model_key(self.source, self._commit), self.target, self.prompt, _CODE
        cache = MapCache[str]("translations", key) if self.cache else None
        by_length = sorted(texts, key=lambda text: (len(text), text))
        done = cached_map(by_length, self._generated, cache, label="translating", batch_size=_BATCH)
        return [done[text] for text in texts]

    def _generated(self, batch: list[str]) -> list[str]:
        """A model that repeats itself is cut at a length that depends on its own text alone."""
        tokenizer, model = self._loaded
        start = _set_languages(tokenizer, self.target)
        prompts = [self.prompt + text for text in batch]
        inputs = tokenizer(prompts, padding=True, truncation=True, return_tensors="pt")
        ids, mask = (inputs[key].to(model.device) for key in ("input_ids", "attention_mask"))
        limits = (2 * mask.sum(dim=1) + 8).tolist()
        rows = model.generate(
            ids, attention_mask=mask, max_new_tokens=max(limits), do_sample=False, **start
        )
        return [
            tokenizer.decode(row[: 1 + limit], skip_special_tokens=True)  # 1 is the start token
            for row, limit in zip(rows, limits, strict=True)
        ]

    @cached_property
    def _commit(self) -> str | None:
        return commit_of(self.source, self.revision)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import AutoModelForSeq2SeqLM

        from cscore.models.neural.devices import pick_device
        from cscore.models.neural.encoders import load_model, load_tokenizer

        model = load_model(AutoModelForSeq2SeqLM, self.source, self._commit)
        return load_tokenizer(self.source, self._commit), model.to(pick_device(self.device))


def _set_languages(tokenizer: Any, target: str) -> dict[str, int]:
    """Tell a many-to-many model's tokenizer the source, and return what starts a reply in
    `target`. A model of one direction has no such tokens."""
    for tokens in _LANGUAGE_TOKENS if hasattr(tokenizer, "src_lang") else ():
        if (first := tokenizer.convert_tokens_to_ids(tokens[target])) != tokenizer.unk_token_id:
            tokenizer.src_lang = tokens["hi" if target == "en" else "en"].strip("_")
            return {"forced_bos_token_id": first}
    return {}
