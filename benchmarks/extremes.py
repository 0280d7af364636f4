"""How time grows on extreme input within the limits: about 10x for ten times the input is linear.

python benchmarks/extremes.py
"""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import cscore
from cscore.models.crf import MAX_CRF_LABELS
from cscore.models.entailment.features import pair_features
from cscore.tasks.entailment import MAX_PREMISE_CHARACTERS
from cscore.text.speakers import restated_turns
from cscore.text.turns import parse_turns

SAMPLE = Path(__file__).parents[1] / "data/sample"
RUNS = {
    "flags": "🇮🇳",
    "joined emoji": "👩\u200d",
    "brackets": ")",
    "addresses": "a+",
    "a.": "a.",
    "links": "www.a,(",
    "entities": "&amp;",
    "soft hyphens": "a\xad",
    "Thai": "พรุ่งนี้",
    "changes of script": "a我",
}
TURNS = {
    "two speakers": lambda n: f"{'AB'[n % 2]}: ok\n",
    "one speaker": lambda n: "A: tu\n",
    "all speakers differ": lambda n: f"S {n}x: S {n // 2}x\n",
    "one turn of many lines": lambda n: "ok\n",
}
HYPOTHESIS = "A ne kaha ki S 1x kal ghar nahi aayega"


def seconds(work: Callable[..., object], *arguments: object) -> float:
    """The least processor time of three runs."""
    times = []
    for _ in range(3):
        pair_features.cache_clear()
        started = time.process_time()
        work(*arguments)
        times.append(time.process_time() - started)
    return min(times)


def growth(name: str, work: Callable[[str], object], text: str) -> None:
    short, long = seconds(work, text[: len(text) // 10]), seconds(work, text)
    print(f"{name:<36} {len(text):,} characters: {long:6.3f} s, {long / short:5.1f}x a tenth")


def main() -> None:
    for name, unit in RUNS.items():
        growth(f"tokenize, {name}", cscore.tokenize, (unit * 50_000)[:50_000])
    model = cscore.train_entailment(cscore.read_pairs(SAMPLE / "dialogues.jsonl"))
    for name, turn in TURNS.items():
        premise = "".join(map(turn, range(MAX_PREMISE_CHARACTERS)))[:MAX_PREMISE_CHARACTERS]
        growth(
            f"entail, {name}", lambda p: model.predict([cscore.Pair("1", p, HYPOTHESIS)]), premise
        )
        growth(f"restate, {name}", lambda p: restated_turns(parse_turns(p)), premise)
    sentences, times = cscore.read_sentences(SAMPLE / "tagged.conll")[:100], {}
    for count in (17, 100, MAX_CRF_LABELS):
        labels = cycle(f"T{n}" for n in range(count))
        data = [replace(s, pos=tuple(islice(labels, len(s.tokens)))) for s in sentences]
        times[count] = seconds(lambda train: cscore.train_tagger(train, task="pos"), data)
        print(f"crf, {count:>3} labels: {times[count]:5.2f} s, {times[count] / times[17]:4.1f}x 17")


if __name__ == "__main__":
    main()
