"""A Hugging Face token classifier, with optional character input and language input or output."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from torch import nn
from transformers import AutoModelForTokenClassification

from cscore.models.encoder import EncoderSettings
from cscore.models.encoder.characters import (
    CharacterEmbeddings,
    CharacterSplitter,
    imitator,
    load_character_bert,
)
from cscore.models.neural.devices import computing_in, device_name, memory_advice, pick_precision
from cscore.models.neural.encoders import EXTRAS, load_model, load_token_classifier, load_tokenizer
from cscore.models.neural.top_layers import TopLayers
from cscore.models.neural.training import NEW_LAYER_SPEED, Schedule, only_rows
from cscore.models.neural.windows import NO_LANGUAGE, PieceSplitter, Window, padded, word_places

# The key of a model's config with its dev score as trained, and with `whole_words`.
WHOLE_WORDS = "cscore_whole_words"


class WordNetwork(nn.Module):
    def __init__(
        self,
        model: Any,
        splitter: PieceSplitter | CharacterSplitter,
        characters: CharacterEmbeddings | None,
        *,
        language: str,
        precision: str,
    ) -> None:
        super().__init__()
        self.model, self.splitter, self._precision = model, splitter, precision
        self._top: TopLayers | None = None
        self.extras: Any = nn.ModuleDict({"characters": characters} if characters else {})
        languages = len(self.languages) + 1  # and NO_LANGUAGE
        if language == "input":
            width = model.get_input_embeddings().embedding_dim
            zeros = torch.zeros(languages, width)
            self.extras["language_input"] = nn.Embedding(
                languages, width, padding_idx=NO_LANGUAGE, _weight=zeros
            )
        if language == "output":
            self.extras["language_output"] = nn.Linear(model.config.hidden_size, languages)

    @property
    def labels(self) -> list[str]:
        names = self.model.config.id2label
        return [names[number] for number in range(len(names))]

    @property
    def languages(self) -> list[str]:
        return getattr(self.model.config, "cscore_languages", [])

    @property
    def device(self) -> str:
        return device_name(self.model.device)

    @property
    def precision(self) -> str:
        """The precision in which it tags."""
        return pick_precision(self._precision, self.model.device)

    @property
    def facts(self) -> dict[str, Any]:
        return {"whole_words": getattr(self.model.config, WHOLE_WORDS, None)}

    def logits(
        self, windows: Sequence[Window], languages: list[list[int]] | None
    ) -> NDArray[np.float32]:
        with (
            torch.no_grad(),
            computing_in(self.precision, self.model.device),
            memory_advice("Use a smaller encoder, or --device cpu."),
        ):
            return np.asarray(self(windows, languages)[0].cpu().numpy())

    def forward(
        self, windows: Sequence[Window], languages: Sequence[Sequence[int]] | None = None
    ) -> tuple[torch.Tensor, torch.Tensor | None]:
        """Tag logits, and language logits if it has that output, for each word of each window.

        `languages` has the ids of every sentence that the windows point into.
        """
        if self._top:
            output = self._top([{"input_ids": w.units} for w in windows], first_only=False)
            return output.logits[word_places(windows)].float(), None
        mask = self._padded([[1] * len(window.units) for window in windows], 0)
        two_outputs = "language_output" in self.extras
        output = self.model(
            **self._input(windows, languages), attention_mask=mask, output_hidden_states=two_outputs
        )
        words = word_places(windows)
        language_logits = (
            self.extras.language_output(output.hidden_states[-1][words]) if two_outputs else None
        )
        return output.logits[words].float(), language_logits

    def speed(self, name: str) -> float:
        """New layers learn faster than pretrained ones."""
        pretrained = (f"model.{self.model.base_model_prefix}.", "extras.characters.")
        return 1 if name.startswith(pretrained) else NEW_LAYER_SPEED

    def narrowed(self, windows: Iterable[Window]) -> AbstractContextManager[None]:
        """Keep only the embedding rows that these windows use, until the block ends."""
        if isinstance(self.splitter, CharacterSplitter):
            return nullcontext()
        return only_rows(self.model, {self.splitter.padding}.union(*(w.units for w in windows)))

    @contextmanager
    def frozen_below(self, count: int | None, source: str, revision: str | None) -> Iterator[None]:
        """In the block, only `count` top layers learn, and the others read each window once."""
        if count and count < self.model.config.num_hidden_layers:
            padding = cast(PieceSplitter, self.splitter).padding
            self._top = TopLayers(self.model, padding, count, source, revision)
        try:
            yield
        finally:
            self._top = None

    @contextmanager
    def whole_words(self) -> Iterator[None]:
        """In the block, a long word keeps all its pieces, as it does in `transformers.pipeline`."""
        splitter = cast(PieceSplitter, self.splitter)
        most, splitter.most = splitter.most, splitter.room // 2
        try:
            yield
        finally:
            splitter.most = most

    def write(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        if isinstance(self.splitter, PieceSplitter):
            self.splitter.tokenizer.save_pretrained(folder)
        if self.extras:
            save_file(self.extras.state_dict(), folder / EXTRAS)

    def read_extras(self, folder: Path) -> None:
        if self.extras:
            self.extras.load_state_dict(load_file(folder / EXTRAS))

    def _padded(self, rows: Sequence[Sequence[int]], filler: int) -> torch.Tensor:
        return torch.tensor(padded(rows, filler), device=self.model.device)

    def _input(
        self, windows: Sequence[Window], languages: Sequence[Sequence[int]] | None
    ) -> dict[str, torch.Tensor]:
        rows = [window.units for window in windows]
        if isinstance(self.splitter, CharacterSplitter):
            vectors = self.extras.characters.embed(rows)
        else:
            ids = self._padded(rows, self.splitter.padding)
            if "language_input" not in self.extras:
                return {"input_ids": ids}
            vectors = self.model.get_input_embeddings()(ids)
        if languages and "language_input" in self.extras:
            spread = [window.by_unit(languages[window.sentence]) for window in windows]
            vectors = vectors + self.extras.language_input(self._padded(spread, NO_LANGUAGE))
        return {"inputs_embeds": vectors}


def new_network(
    settings: EncoderSettings,
    labels: list[str],
    languages: list[str],
    words: Sequence[str],
    *,
    seed: int,
    device: torch.device,
) -> WordNetwork:
    """An untrained network. A new character front end first learns the training `words`."""
    torch.manual_seed(seed)
    characters = None
    if settings.front_end == "character_bert":
        model, characters = load_character_bert(settings.source, labels, settings.revision)
    else:
        model = load_token_classifier(settings.source, labels, settings.revision).to(device)
    if settings.front_end == "characters":
        tokenizer = load_tokenizer(settings.source, settings.revision)
        pieces = PieceSplitter(tokenizer, model.config, settings.max_pieces)
        schedule = Schedule(settings.imitation_epochs, 1, 0, seed, precision=settings.precision)
        characters = imitator(model, pieces, words, schedule)
        # The vocabulary is now dead weight. RoBERTa needs its padding row to exist.
        model.resize_token_embeddings((model.config.pad_token_id or 0) + 1)
    if languages:
        model.config.cscore_languages = languages
    return _assembled(model, characters, settings, settings.source).to(device)


def stored_network(folder: Path, settings: EncoderSettings, device: torch.device) -> WordNetwork:
    model, characters = load_model(AutoModelForTokenClassification, str(folder)), None
    if settings.front_end != "pieces":
        characters = CharacterEmbeddings(model.get_input_embeddings().embedding_dim)
    network = _assembled(model, characters, settings, str(folder))
    network.read_extras(folder)
    return network.to(device)


def _assembled(
    model: Any, characters: CharacterEmbeddings | None, settings: EncoderSettings, source: str
) -> WordNetwork:
    splitter: CharacterSplitter | PieceSplitter
    if characters:
        basic = settings.front_end == "character_bert"
        splitter = CharacterSplitter(model.config, settings.max_pieces, basic=basic)
    else:
        # Saved so, it gives a text's first word the pieces that we train on, in a pipeline too.
        tokenizer = load_tokenizer(source, settings.revision, add_prefix_space=True)
        splitter = PieceSplitter(tokenizer, model.config, settings.max_pieces)
    language, precision = settings.language, settings.tagging_precision
    return WordNetwork(model, splitter, characters, language=language, precision=precision)
