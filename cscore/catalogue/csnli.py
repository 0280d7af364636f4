"""CS-NLI from its source files, whose layout is their own."""

from pathlib import Path

from cscore.corpus.labels import pair_label
from cscore.corpus.records import Pair
from cscore.files import read_json, read_text


def read_csnli(pairs: Path, scenes: Path, ids: Path) -> list[Pair]:
    """The pairs that `ids` lists, in its order, each with its scene as the premise."""
    scripts = {str(scene["ID"]): scene["Conversation"] for scene in read_json(scenes)}
    rows = {str(row["ID"]): row for row in read_json(pairs)}
    return [
        Pair(
            pair_id,
            _premise(scripts[str(rows[pair_id]["Premise ID"])]),
            rows[pair_id]["Hypothesis"].strip(),
            pair_label(rows[pair_id]["Label"]),
        )
        for pair_id in read_text(ids).split()
    ]


def _premise(script: str) -> str:
    """Speaker and utterance lines alternate, but an utterance may run on to a second line."""
    turns: list[str] = []
    lines = iter(script.rstrip("\n").split("\n"))
    for line in lines:
        if turns and not line.isupper() and line.rstrip().endswith((".", "?", "!")):
            turns[-1] += f" {line.strip()}"
        else:
            turns.append(f"{line.strip().rstrip(': ')} : {next(lines, '').strip()}")
    return " ## ".join(turns)
