"""Sparing DeBERTa the relative positions that a short sequence lacks. Its output is the same."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from torch import nn


@contextmanager
def near_distances(model: nn.Module) -> Iterator[None]:
    """DeBERTa scores each piece against all of its 512 distances. Inside, it gets those that
    occur. Other models are left as they are."""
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
