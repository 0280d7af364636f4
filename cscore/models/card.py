"""The README of a model folder, in the form that the Hugging Face Hub shows."""

import json
from typing import Any

from cscore.data.records import LAYER_OF, Pair
from cscore.tasks.table import TASKS

CARD = "README.md"


def model_card(
    task: str, settings: dict[str, Any], trained_on: str, sample: bool, exported: bool
) -> str:
    facts = json.dumps({"trained_on": trained_on, **settings}, ensure_ascii=False, indent=2)
    command = "entail FOLDER pairs.jsonl" if TASKS[task].record is Pair else "tag FOLDER text.txt"
    parts = [
        "---\nlibrary_name: cscore\ntags: [code-switching]\n---",
        f"# A {TASKS[task].model} for code-switched text",
        f"```sh\ncscore {command}\n```",
        *(
            ["It is an int8 export, which cscore runs on ONNX Runtime."]
            if exported
            else _with_transformers(task, settings)
        ),
        f"## Training\n\n```json\n{facts}\n```",
        "## Limits",
        "This card states no score: measure the model on your own data with `cscore score`. "
        "A model can give away words of its training data, so share it only as the terms of that "
        "data, and of any encoder that it started from, allow.",
    ]
    if sample:
        parts.append("It learnt from a small model-written and model-labelled sample.")
    return "\n\n".join(parts) + "\n"


def _with_transformers(task: str, settings: dict[str, Any]) -> list[str]:
    if settings["kind"] != "encoder":
        return []
    plain = settings["front_end"] == "pieces" and settings["language"] != "input"
    if settings["lexical"] or not plain or task not in LAYER_OF:
        return ["Only cscore runs the whole model. transformers would load just a part of it."]
    return [
        '`transformers.pipeline("token-classification", FOLDER)` also loads it. '
        "Read a word's tag from its first piece."
    ]
