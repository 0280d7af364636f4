"""Readers for the public corpora whose layout is their own."""

import csv
import io
from itertools import groupby
from pathlib import Path

from cscore.corpus.labels import clean_label, pair_label
from cscore.corpus.records import Pair, Sentence
from cscore.corpus.tokenizer import tokenize
from cscore.files import read_json, read_text


def read_singh_ner(path: Path) -> list[Sentence]:
    """CSV rows of sentence number, word and tag. A word that is only white space is dropped."""
    rows = [row for row in _csv_rows(path) if row["Sent"] and row["Word"].strip()]
    sentences = []
    for number, (_, group) in enumerate(groupby(rows, key=lambda row: row["Sent"]), start=1):
        words = list(group)
        tokens = tuple(word["Word"].strip() for word in words)
        tags = tuple(clean_label("ner", word["Tag"]).upper() for word in words)
        sentences.append(Sentence(str(number), tokens, ner=tags))
    return sentences


def read_phinc(path: Path) -> list[Sentence]:
    """The Hinglish side of the parallel corpus."""
    tokenized = (tokenize(row["Sentence"]) for row in _csv_rows(path))
    return [Sentence(str(n), tuple(tokens)) for n, tokens in enumerate(tokenized, 1) if tokens]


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


def _csv_rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(read_text(path)), restval=""))
