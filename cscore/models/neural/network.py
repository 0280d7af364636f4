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

from cscore.models.neural.batching import padded
from cscore.models.neural.characters import CharacterEmbeddings, CharacterSplitter
from cscore.models.neural.devices import computing_in, device_name, memory_advice, pick_precision
from cscore.models.neural.embeddings import only_rows
from cscore.models.neural.pieces import PieceSplitter
from cscore.models.neural.top_layers import TopLayers
from cscore.models.neural.windows import NO_LANGUAGE, Window, word_places

EXTRAS = "extras.safetensors"
NEW_LAYER_SPEED = 20
# The key of a model's config with its dev score as trained, and with `whole_words`.
WHOLE_WORDS = "cscore_whole_words"


class Network(nn.Module):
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
        """Of tagging."""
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
            output = self._top([{"input_ids": own.units} for own in windows], first_only=False)
            return output.logits[word_places(windows)].float(), None
        mask = self._padded([[1] * len(window.units) for window in windows], 0)
        two_outputs = "language_output" in self.extras
        output = self.model(
            **self._input(windows, languages), attention_mask=mask, output_hidden_states=two_outputs
        )
        words = word_places(windows)
        second = (
            self.extras.language_output(output.hidden_states[-1][words]) if two_outputs else None
        )
        return output.logits[words].float(), second

    def speed(self, name: str) -> float:
        """New layers learn faster than pretrained ones."""
        pretrained = (f"model.{self.model.base_model_prefix}.", "extras.characters.")
        return 1 if name.startswith(pretrained) else NEW_LAYER_SPEED

    def narrowed(self, windows: Iterable[Window]) -> AbstractContextManager[None]:
        """Inside, the network holds only the embedding rows that these windows use."""
        if isinstance(self.splitter, CharacterSplitter):
            return nullcontext()
        return only_rows(self.model, {self.splitter.padding}.union(*(w.units for w in windows)))

    @contextmanager
    def frozen_below(self, count: int | None, source: str, revision: str | None) -> Iterator[None]:
        """Inside, only `count` top layers learn, and the others read each window once."""
        if count and count < self.model.config.num_hidden_layers:
            padding = cast(PieceSplitter, self.splitter).padding
            self._top = TopLayers(self.model, padding, count, source, revision)
        try:
            yield
        finally:
            self._top = None

    @contextmanager
    def whole_words(self) -> Iterator[None]:
        """Inside, a long word keeps all its pieces, as it does in `transformers.pipeline`."""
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
