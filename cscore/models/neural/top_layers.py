"""Running an encoder in two parts, so that its frozen lower layers read each sequence once.

Shapes: b sequences, n pieces, h hidden units.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from cscore.catalogue.cache import cache_folder
from cscore.errors import InputError
from cscore.files import replacing
from cscore.fingerprints import digest, module_digest, stamp
from cscore.models.neural import encoders
from cscore.models.neural.distances import near_distances
from cscore.models.neural.pairs import Encoding, batch_of

# Their embeddings feed a plain stack of layers, whose last gives the output as it is.
FAMILIES = ("bert", "camembert", "deberta-v2", "roberta", "xlm-roberta")
# The model comes from the caller, so the code that loads it is named too.
_CODE = module_digest(__name__, "torch", "transformers"), module_digest(encoders.__name__)


def can_split(config: Any) -> bool:
    return config.model_type in FAMILIES and not getattr(config, "conv_kernel_size", 0)


class TopLayers:
    """Gives a model's output from its `count` top layers. What the others give is kept under
    data/cache/, for every fold and model with the same source and pieces."""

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
        name = digest(source, stamp(source), revision, len(self._lower), _CODE)
        self._folder = cache_folder() / f"layers-{name}"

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
        paths, device = [self._folder / f"{digest(s)}.npy" for s in sequences], self._model.device
        if new := {p: s for p, s in zip(paths, sequences, strict=True) if not p.exists()}:
            for frozen in (self._model.base_model.embeddings, self._lower):
                frozen.eval()
            with (
                self._only(self._lower),
                torch.no_grad(),
                torch.autocast(device.type, enabled=False),
            ):
                output = self._model.base_model(**batch_of([*new.values()], self._padding, device))
            for (path, sequence), own in zip(new.items(), output[0].cpu().numpy(), strict=True):
                with replacing(path) as draft, draft.open("wb") as file:
                    np.save(file, own[: len(sequence["input_ids"])])
        rows = [torch.from_numpy(np.load(path)) for path in paths]
        return pad_sequence(rows, batch_first=True).to(device)

    @contextmanager
    def _only(self, layers: Any) -> Iterator[ExitStack]:
        stack = self._model.base_model.encoder
        with ExitStack() as undo:
            undo.callback(setattr, stack, "layer", stack.layer)
            stack.layer = layers
            undo.enter_context(near_distances(layers))
            yield undo


def _first_piece(_: nn.Module, states: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
    return tuple(own[:, :1] for own in states)
