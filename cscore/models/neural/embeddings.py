"""Training only the embedding rows that the data uses.

A multilingual vocabulary can be four fifths of a small encoder, and a corpus touches a few
percent of it. The other rows get no gradient, but the optimizer would still pass over them.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import nn


class _RowsInUse(nn.Embedding):
    """Takes ids of the whole vocabulary, since models find their padding by its id."""

    row_of: torch.Tensor

    def __init__(self, whole: nn.Embedding, ids: torch.Tensor) -> None:
        super().__init__(len(ids), whole.embedding_dim, _weight=whole.weight.detach()[ids])
        row_of = torch.full((whole.num_embeddings,), -1, device=ids.device)
        row_of[ids] = torch.arange(len(ids), device=ids.device)
        self.register_buffer("row_of", row_of, persistent=False)

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return super().forward(self.row_of[input])


@contextmanager
def only_rows(model: Any, used: Iterable[int]) -> Iterator[None]:
    """Inside the block the model holds just these rows; after it, its whole vocabulary again."""
    whole = model.get_input_embeddings()
    if type(whole) is not nn.Embedding:  # a subclass may do more than look rows up
        yield
        return
    ids = torch.tensor(sorted(set(used)), device=whole.weight.device)
    rows = _RowsInUse(whole, ids)
    model.set_input_embeddings(rows)
    try:
        yield
    finally:
        with torch.no_grad():
            whole.weight[ids] = rows.weight
        model.set_input_embeddings(whole)
