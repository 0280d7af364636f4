"""Score pairs with a frozen model that was already trained on NLI."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification

from cscore.cache import MapCache, cached_map, model_key
from cscore.errors import InputError
from cscore.fingerprints import module_digest
from cscore.models.neural.devices import device_name, memory_advice, pick_device
from cscore.models.neural.encoders import load_config, load_model, load_tokenizer
from cscore.models.neural.pairs import Encoding, PairEncoder, verdict_outputs
from cscore.models.neural.revisions import commit_of
from cscore.models.neural.top_layers import TopLayers, can_split
from cscore.models.neural.windows import map_batches, sorted_batches

# A premise and a hypothesis.
Texts = tuple[str, str]
_LENGTH, _BATCH, _SAVED_EVERY = 256, 16, 512
_CODE = module_digest(__name__, "tokenizers", "torch", "transformers")


class NliScorer:
    """A frozen NLI model. In `training` it caches its scores, and shares its lower layers' states
    with the models that fine-tune the top layer."""

    def __init__(
        self, source: str, device: str, revision: str | None = None, *, training: bool = False
    ) -> None:
        revision = commit_of(source, revision)
        if not (outputs := verdict_outputs(load_config(source, revision))):
            raise InputError(
                f"{source}: has no outputs named entailment and contradiction. "
                "Name a model that was trained on NLI."
            )
        model = load_model(AutoModelForSequenceClassification, source, revision)
        self._model, self._outputs = model.to(pick_device(device)).eval(), outputs
        self._encoder = PairEncoder(load_tokenizer(source, revision), model.config, _LENGTH)
        key = model_key(source, revision), _CODE
        self._cache = MapCache[list[float]]("nli", key) if training else None
        shares = training and can_split(model.config) and model.config.num_hidden_layers > 1
        self._top = TopLayers(model, self._encoder.padding, 1, source, revision) if shares else None
        self.device = device_name(model.device)

    def scores(self, texts: Sequence[Texts]) -> list[list[float]]:
        """The log-probabilities of entailment and contradiction, from a premise's first window."""
        by_length = sorted(texts, key=lambda pair: len(pair[0]) + len(pair[1]))
        scores = cached_map(
            by_length, self._computed, self._cache, label="judging", batch_size=_SAVED_EVERY
        )
        return [scores[pair] for pair in texts]

    def _computed(self, texts: Sequence[Texts]) -> list[list[float]]:
        sequences = [self._encoder.encoded(*pair)[0] for pair in texts]
        batches = sorted_batches([len(s["input_ids"]) for s in sequences], _BATCH)
        with memory_advice("Use a smaller model, or --device cpu."):
            return map_batches(sequences, batches, self._batch_scores)

    @torch.no_grad()
    def _batch_scores(self, sequences: list[Encoding]) -> Any:
        if self._top:
            output = self._top(sequences, first_only=True)
        else:
            output = self._model(**self._encoder.batch(sequences, self._model.device))
        return output.logits.log_softmax(dim=1)[:, self._outputs].tolist()
