"""150 easy Hinglish pairs, as a new user would type them. They are model-labelled, and no model
learns from them or is chosen by them."""

import csv
from functools import cache
from pathlib import Path

from cscore.data.records import CONTRADICTION, ENTAILMENT, Pair
from cscore.files import read_text
from cscore.text.romanisation import INDIC

EVERYDAY = "everyday"
KINDS = ("speaker", "negation", "number", "time", "paraphrase")
SCRIPTS = ("roman", "devanagari")


@cache
def everyday_pairs() -> tuple[Pair, ...]:
    """Each has its `kind` and `script` in `extra`."""
    lines = read_text(Path(__file__).with_suffix(".tsv")).splitlines()
    return tuple(
        Pair(
            f"{number}-{label}",
            row["premise"],
            row[label],
            label,
            {
                "kind": row["kind"],
                "script": SCRIPTS[bool(INDIC.search(row["premise"]))],
            },
        )
        for number, row in enumerate(csv.DictReader(lines, delimiter="\t"), start=1)
        for label in (ENTAILMENT, CONTRADICTION)
    )
