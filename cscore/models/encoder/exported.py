"""Run an exported encoder on ONNX Runtime, without torch or transformers."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer

from cscore.files import read_json, write_json
from cscore.models.neural.windows import Window, shortened

GRAPH, TOKENIZER, FACTS = "model.onnx", "tokenizer.json", "export.json"


@dataclass
class StoredSplitter:
    """A PieceSplitter whose numbers are stored, so that it needs no transformers."""

    tokenizer: Tokenizer
    before: list[int]
    after: list[int]
    room: int
    padding: int
    unknown: int
    most: int

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        spaced = [f" {word}" for word in words]
        encoded = self.tokenizer.encode_batch_fast(spaced, add_special_tokens=False)
        return [shortened(word.ids, self.most) or [self.unknown] for word in encoded]


class ExportedNetwork:
    """An encoder on ONNX Runtime. `facts` has `labels`, `languages`, the `splitter`'s numbers and
    the export's `agreement`."""

    device, precision = "cpu", "int8"

    def __init__(self, graph: bytes, tokenizer: str, facts: dict[str, Any]) -> None:
        self._graph, self.facts = graph, facts
        self.labels: list[str] = facts["labels"]
        self.languages: list[str] = facts["languages"]
        self.splitter = StoredSplitter(Tokenizer.from_str(tokenizer), **facts["splitter"])
        self.splitter.tokenizer.no_truncation()
        self.splitter.tokenizer.no_padding()
        self.splitter.tokenizer.encode_special_tokens = True
        self._cores, options = cpu_count(), SessionOptions()
        options.intra_op_num_threads = 1
        self._session = InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]

    @classmethod
    def read(cls, folder: Path) -> "ExportedNetwork":
        tokenizer = (folder / TOKENIZER).read_text("utf-8")
        return cls((folder / GRAPH).read_bytes(), tokenizer, read_json(folder / FACTS))

    def write(self, folder: Path) -> None:
        (folder / GRAPH).write_bytes(self._graph)
        (folder / TOKENIZER).write_text(self.splitter.tokenizer.to_str(), "utf-8")
        write_json(folder / FACTS, self.facts)

    def logits(
        self, windows: Sequence[Window], languages: list[list[int]] | None
    ) -> NDArray[np.float32]:
        """Each window runs alone, and on one core. Int8 activations are scaled by the largest in
        their batch, so in a batch a sentence's tags would depend on its neighbours."""

        def alone(window: Window) -> NDArray[np.float32]:
            inputs = {"ids": window.units, "mask": [1] * len(window.units)}
            if languages:
                inputs["languages"] = window.by_unit(languages[window.sentence])
            rows = {name: np.array([inputs[name]], np.int64) for name in self._inputs}
            [logits] = self._session.run(None, rows)
            return np.asarray(logits[0, window.positions])

        with ThreadPoolExecutor(self._cores) as threads:
            return np.concatenate([*threads.map(alone, windows)])
