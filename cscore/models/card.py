"""The README of a model folder, in the form that the Hugging Face Hub shows."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from cscore.data.records import LAYER_OF, Pair
from cscore.tasks.table import TASKS

CARD = "README.md"


class Credit(NamedTuple):
    name: str
    credit: str
    licence: str


WORDFREQ = Credit("wordfreq's word lists", "Robyn Speer (2022)", "CC BY-SA 4.0")


def credits_table(corpora: Sequence[Credit]) -> str:
    return markdown_table(("Corpus", "By", "Licence"), corpora)


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def model_card(
    task: str,
    settings: dict[str, Any],
    trained_on: str,
    corpora: Sequence[Credit],
    sample: bool,
    exported: bool,
    facts: dict[str, Any],
) -> str:
    training = json.dumps({"trained_on": trained_on, **settings}, ensure_ascii=False, indent=2)
    command = "entail FOLDER pairs.jsonl" if TASKS[task].record is Pair else "tag FOLDER text.txt"
    parts = [
        "---\nlibrary_name: cscore\ntags: [code-switching]\n---",
        f"# A {TASKS[task].model} for code-switched text",
        f"```sh\ncscore {command}\n```",
        *(
            ["It is an int8 export, which cscore runs on ONNX Runtime."]
            if exported
            else _with_transformers(task, settings, facts.get("whole_words"))
        ),
        f"## Training\n\n```json\n{training}\n```",
        _credits(corpora, settings),
        "## Limits",
        "Measure the model on your own data with `cscore score`. "
        "A model can give away words of its training data, so share it only as the terms of that "
        "data, and of any encoder that it started from, allow.",
    ]
    if sample:
        parts.append("It learnt from a small model-written and model-labelled sample.")
    return "\n\n".join(parts) + "\n"


def _credits(corpora: Sequence[Credit], settings: dict[str, Any]) -> str:
    if not corpora:
        return "cscore does not know the licence of the training data. State it here."
    listed = "pair" in settings or settings.get("respell")
    lists = [WORDFREQ] if listed and WORDFREQ not in corpora else []
    return credits_table([*corpora, *lists])


def _with_transformers(task: str, settings: dict[str, Any], dev: list[float] | None) -> list[str]:
    """`dev` has the score as trained, and with whole words."""
    if settings["kind"] != "encoder":
        return []
    plain = settings["front_end"] == "pieces" and settings["language"] != "input"
    if settings["lexical"] or not plain or task not in LAYER_OF:
        return ["Only cscore runs the whole model. transformers would load just a part of it."]
    effect = "What that costs was not measured."
    if dev:
        figure = TASKS[task].figures[TASKS[task].headline]
        effect = f"That takes its dev {figure} from {100 * dev[0]:.1f} to {100 * dev[1]:.1f}."
    return [
        '`transformers.pipeline("token-classification", FOLDER)` also loads it. '
        "Read a word's tag from its first piece. The pipeline reads all pieces of a long word, "
        f"where training kept {settings['max_pieces']}. {effect}"
    ]
