"""Readers for the corpora that no general format fits: CS-NLI, its film scripts, and SentiMix."""

from pathlib import Path

from cscore.data.labels import pair_label
from cscore.data.predictions import read_predictions
from cscore.data.reading import read_sentences
from cscore.data.records import Pair, Sentence
from cscore.files import read_json, read_text
from cscore.text.tokenizer import tokenize
from cscore.text.turns import parse_turns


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


def read_films(pairs: Path, scenes: Path, ids: Path) -> list[str]:
    """The film of each of those pairs."""
    films = {_premise(scene["Conversation"]): scene["Movie"] for scene in read_json(scenes)}
    return [films[pair.premise] for pair in read_csnli(pairs, scenes, ids)]


def read_scenes(pairs: Path, scenes: Path) -> list[Sentence]:
    """The turns of the scenes that are no pair's premise."""
    premises = {str(row["Premise ID"]) for row in read_json(pairs)}
    scripts = {str(scene["ID"]): scene["Conversation"] for scene in read_json(scenes)}
    return [
        Sentence(f"{name}/{number}", tuple(words))
        for name, script in scripts.items()
        if name not in premises
        for number, turn in enumerate(parse_turns(_premise(script)), start=1)
        if (words := tokenize(turn.text))
    ]


def _premise(script: str) -> str:
    """Join a script into turns. Speaker and utterance lines alternate, but an utterance may
    wrap."""
    turns: list[str] = []
    lines = iter(script.rstrip("\n").split("\n"))
    for line in lines:
        if turns and not line.isupper() and line.rstrip().endswith((".", "?", "!")):
            turns[-1] += f" {line.strip()}"
        else:
            turns.append(f"{line.strip().rstrip(': ')} : {next(lines, '').strip()}")
    return " ## ".join(turns)


def read_sentimix(tweets: Path, labels: Path | None = None) -> list[Sentence]:
    """Read the tweets. The test split has its labels in a second file."""
    sentences = read_sentences(tweets, languages={"emt": "other", 'hin"': "hi"})
    if labels is None:
        return sentences
    label_of = {s.id: s.label for s in read_predictions(labels, sentences, task="classify")}
    return [Sentence(s.id, s.tokens, s.lang, label=label_of[s.id]) for s in sentences]
