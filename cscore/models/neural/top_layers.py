"""Run an encoder in two parts, so that its frozen lower layers read each sequence only once.

Shapes: b sequences, n pieces, h hidden units.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from cscore.cache import MapCache, model_key
from cscore.errors import InputError
from cscore.fingerprints import module_digest
from cscore.models.neural import encoders
from cscore.models.neural.pairs import Encoding, batch_of

# Their embeddings feed a plain stack of layers, whose last gives the output as it is.
FAMILIES = ("bert", "camembert", "deberta-v2", "roberta", "xlm-roberta")
# The model comes from the caller, so the code that loads it is named too.
_CODE = module_digest(__name__, "torch", "transformers"), module_digest(encoders.__name__)


def can_split(config: Any) -> bool:
    return config.model_type in FAMILIES and not getattr(config, "conv_kernel_size", 0)


class TopLayers:
    """Gives a model's output from its `count` top layers. The lower layers' states are cached,
    for every fold and model with the same source and pieces."""

    def __init__(
        self, model: Any, padding: int, count: int, source: str, revision: str | None
    ) -> None:
        if not can_split(model.config):
            raise InputError(
                f"{source}: top_layers needs a plain model of the type {', '.join(FAMILIES)}. "
                "Set top_layers to null."
            )
        self._model, self._padding = model, padding
        layers = model.base_model.encoder.layer
        self._lower, self.upper = layers[:-count], layers[-count:]
        for part in (model.base_model.embeddings, model.base_model.encoder):
            part.requires_grad_(False)
        self.upper.requires_grad_(True)
        key = model_key(source, revision), len(self._lower), _CODE
        self._cache = MapCache("layers", key, np.ndarray.tobytes, self._from_bytes)

    def __call__(self, sequences: Sequence[Encoding], *, first_only: bool) -> Any:
        """With `first_only`, the output has only the first piece, which a classifier reads."""
        states, body = self._states(sequences), self._model.base_model
        with self._only(self.upper) as hooks:
            hooks.enter_context(body.embeddings.register_forward_hook(lambda *_: states))
            if first_only:  # after the last attention, no piece affects another
                rest = self.upper[-1].attention.output
                hooks.enter_context(rest.register_forward_pre_hook(_first_piece))
            return self._model(**batch_of(sequences, self._padding, self._model.device))

    def _states(self, sequences: Sequence[Encoding]) -> torch.Tensor:
        """Shape (b, n, h)."""
        states = self._cache.get(sequences)
        missing = [s for s, known in zip(sequences, states, strict=True) if known is None]
        if distinct := list({repr(sequence): sequence for sequence in missing}.values()):
            self._cache.put(distinct, self._run_lower(distinct))
            states = self._cache.get(sequences)
        rows = [*map(torch.tensor, states)]
        return pad_sequence(rows, batch_first=True).to(self._model.device)

    @torch.no_grad()
    def _run_lower(self, sequences: list[Encoding]) -> list[NDArray[np.float32]]:
        body, device = self._model.base_model, self._model.device
        body.embeddings.eval()
        self._lower.eval()
        with self._only(self._lower), torch.autocast(device.type, enabled=False):
            output = body(**batch_of(sequences, self._padding, device))[0].cpu().numpy()
        return [rows[: len(s["input_ids"])] for s, rows in zip(sequences, output, strict=True)]

    def _from_bytes(self, data: bytes) -> NDArray[np.float32]:
        return np.frombuffer(data, np.float32).reshape(-1, self._model.config.hidden_size)

    @contextmanager
    def _only(self, layers: Any) -> Iterator[ExitStack]:
        stack = self._model.base_model.encoder
        with ExitStack() as undo:
            undo.callback(setattr, stack, "layer", stack.layer)
            stack.layer = layers
            undo.enter_context(trimmed_positions(layers))
            yield undo


def _first_piece(_: nn.Module, states: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
    return tuple(state[:, :1] for state in states)


@contextmanager
def trimmed_positions(model: nn.Module) -> Iterator[None]:
    """Speed up DeBERTa by trimming its table of 512 relative positions to those that occur. Its
    output stays the same, and other models are left as they are."""
    with ExitStack() as undo:
        for part in model.modules():
            if reach := getattr(part, "pos_ebd_size", None):

                def narrow(attention: Any, args: Any, kwargs: Any, reach: int = reach) -> Any:
                    attention.pos_ebd_size = near = min(reach, args[0].shape[1])
                    table = kwargs["rel_embeddings"][reach - near : reach + near]
                    return args, kwargs | {"rel_embeddings": table}

                undo.callback(setattr, part, "pos_ebd_size", reach)
                undo.enter_context(part.register_forward_pre_hook(narrow, with_kwargs=True))
        yield
