"""The card of a ready pair."""

from collections.abc import Sequence

from cscore.models.card import Credit, credits_table, markdown_table
from cscore.ready.pipeline import Score, scores_of
from cscore.tasks.table import TASKS

_MET = {"nothing": "Nothing", "text": "Other text", "labels": "Other text, with its labels"}


def card(pair: str, credits: Sequence[Credit]) -> str:
    header = ("Layer", "Tested on", "Learnt from that source", "`fast`", "`best`")
    rows = [
        (TASKS[fast.task].title, fast.corpus, _MET[fast.met], _cell(fast), _cell(best))
        for fast, best in zip(scores_of(pair, "fast"), scores_of(pair, "best"), strict=True)
    ]
    parts = [
        f"# The ready model {pair}",
        f"```sh\ncscore tag {pair} text.txt\n```",
        "It gives language ids, parts of speech, and the names of people, places and "
        "organisations. It is a small network that learnt from the labelled corpora below, from "
        "model-written sentences and lists of names, and from text that its teacher labelled. "
        "`--quality best` is that teacher. `dvc repro ready_models/dvc.yaml` makes both.",
        "## Scores",
        "Entities have their F1, and the other layers their accuracy, with 95% intervals. Neither "
        "model has seen these test sentences. `best` is slow, so it got a sample of a large test.",
        markdown_table(header, rows),
        "## Sources and terms",
        "The weights are under CC BY-SA 4.0. The files hold hashes and numbers, and no text. "
        "A corpus that states no licence gave only unlabelled text.",
        credits_table(credits),
    ]
    return "\n\n".join(parts) + "\n"


def _cell(score: Score) -> str:
    return f"{score.shown} on {score.words:,} words"
