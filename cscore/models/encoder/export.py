"""Export an encoder as an ONNX graph with int8 weights."""

import logging
import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from cscore.errors import InputError
from cscore.models.encoder.exported import ExportedNetwork
from cscore.models.encoder.network import WordNetwork
from cscore.models.neural.windows import PieceSplitter

_OPSET = 20  # the first with GELU as one operator
_MOST_WEIGHTS = 2 * 10**9  # at a byte each, what one ONNX file can hold


class _Graph(nn.Module):
    def __init__(self, network: WordNetwork) -> None:
        super().__init__()
        self.model, self.extras = network.model, network.extras

    def forward(self, ids: torch.Tensor, mask: torch.Tensor, languages: torch.Tensor) -> object:
        if "language_input" not in self.extras:
            return self.model(input_ids=ids, attention_mask=mask).logits
        vectors = self.model.get_input_embeddings()(ids) + self.extras.language_input(languages)
        return self.model(inputs_embeds=vectors, attention_mask=mask).logits


def exported(network: WordNetwork) -> ExportedNetwork:
    splitter = network.splitter
    if not isinstance(splitter, PieceSplitter):
        raise InputError("A character encoder cannot be exported. Use its folder as it is.")
    if (weights := sum(parameter.numel() for parameter in network.parameters())) > _MOST_WEIGHTS:
        raise InputError(f"A model of {weights:,} weights is too large to export. Use it as it is.")
    network.model.set_attn_implementation("eager")
    ids, names = torch.ones(2, 5, dtype=torch.long), ["ids", "mask", "languages"]
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        whole, small = Path(folder, "whole.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(
            _Graph(network).eval(),
            (ids, ids.tril(diagonal=2), torch.zeros_like(ids)),
            str(whole),  # given no str, torch cannot put weights over 2 GB beside the file
            input_names=names,
            output_names=["logits"],
            dynamic_axes={name: {0: "windows", 1: "units"} for name in [*names, "logits"]},
            opset_version=_OPSET,
            dynamo=False,
        )
        logging.disable(logging.WARNING)  # its advice is for static quantization
        # With the full range, sums overflow on x86 processors that lack VNNI.
        quantize_dynamic(
            whole, small, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
        logging.disable(logging.NOTSET)
        graph = small.read_bytes()
    numbers = ("before", "after", "room", "padding", "unknown", "most")
    facts = {"labels": network.labels, "languages": network.languages}
    return ExportedNetwork(
        graph,
        splitter.tokenizer.backend_tokenizer.to_str(),
        facts | {"splitter": {name: getattr(splitter, name) for name in numbers}},
    )
