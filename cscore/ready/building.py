"""Training and measuring a ready pipeline, from its recipe."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from operator import call
from pathlib import Path
from typing import Any

from cscore.catalogue.download import Downloads
from cscore.data.records import TagTask
from cscore.data.seen import Seen
from cscore.evaluation.intervals import summarize
from cscore.experiments.processes import parallel_map
from cscore.files import write_json, write_text
from cscore.models.bilingual import BilingualSettings, BilingualTagger
from cscore.models.card import CARD, Credit
from cscore.models.folder import save_model
from cscore.models.frequency import Lexicon
from cscore.models.tagger import Tagger
from cscore.models.training import train_model
from cscore.progress import say
from cscore.ready.cache import FACTS, Facts, Score, cache_folder, folder_of
from cscore.ready.corpora import Corpora
from cscore.ready.recipes import RECIPES, Sentences
from cscore.settings import DEFAULT_SEED
from cscore.tasks.table import TASKS
from cscore.tasks.task import Scoring

ENCODER: dict[str, object] = {"source": "xlmr", "epochs": 3, "learning_rate": 7e-5}
_SGD: dict[str, Any] = {"sgd": True, "c2": 2}
_XLMR = Credit("XLM-RoBERTa, the encoder", "Alexis Conneau et al. (ACL 2020)", "MIT")


class Builder:
    """Each method fills one folder of a pair's pipeline."""

    def __init__(self, pair: str) -> None:
        self.pair = pair
        corpora = Corpora(replace(Downloads.of_workspace(), cache=cache_folder() / "downloads"))
        self.recipe, self.credits = RECIPES[pair](corpora), corpora.credits

    def fast(self, folder: Path) -> None:
        recipe, reconciled = self.recipe, []
        # Languages are learnt on a second core, while this one learns the rest.
        train_lid = self._training("lid", recipe.lid, c1=0.1, c2=0.3)
        with parallel_map(call, [train_lid], most_workers=1) as lid:
            if recipe.coarse:
                teacher = self._training("pos", recipe.pos[::2], iterations=5, **_SGD)()
                reconciled = recipe.reconciled(teacher)
            pos = self._training("pos", [*recipe.pos, *reconciled], iterations=12, **_SGD)()
            ner = self._training("ner", recipe.ner, pos.weights, iterations=10, **_SGD)()
            steps = [*lid, pos, ner]
        for step in steps:
            save_model(step, folder / step.task, trained_on=self.pair, corpora=self.credits)
        Seen().plus([*recipe.lid, *recipe.pos, *reconciled, *recipe.ner]).write(folder)
        self._describe(folder, "fast", self.credits, self._scores(steps))

    def encoder(self, folder: Path, device: str) -> None:
        train = self.recipe.encoder
        model = train_model(
            train, task="pos", model="encoder", dev=[], settings=ENCODER, device=device
        )
        save_model(model, folder, trained_on=self.pair, corpora=[*self.credits, _XLMR])

    def best(self, folder: Path, pos: Tagger[Any]) -> None:
        kept = [own for own in Facts.read(folder_of(self.pair, "fast")).scores if own.task != "pos"]
        self._describe(folder, "best", [*self.credits, _XLMR], kept + self._scores([pos]))

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon.of(self.pair, {}, ())

    def _training(
        self, task: TagTask, train: Sentences, guide: bytes = b"", **changes: Any
    ) -> Callable[[], BilingualTagger]:
        words = sum(len(sentence.tokens) for sentence in train)
        say(f"Learning {TASKS[task].title.lower()} from {words:,} words")
        settings = BilingualSettings(pair=self.pair, **changes)
        return partial(BilingualTagger.fit, train, task, settings, self._lexicon, guide)

    def _scores(self, steps: Sequence[Tagger[Any]]) -> list[Score]:
        say("Measuring on held-out text")
        return [
            measured(step, corpus, gold)
            for step in steps
            for (task, corpus), gold in self.recipe.tests.items()
            if task == step.task
        ]

    def _describe(
        self, folder: Path, quality: str, corpora: list[Credit], scores: list[Score]
    ) -> None:
        facts = Facts(corpora=corpora, scores=scores)
        write_json(folder / FACTS, facts.model_dump())
        write_text(folder / CARD, facts.card(self.pair, quality))


def measured(tagger: Tagger[Any], corpus: str, gold: Sentences) -> Score:
    task = TASKS[tagger.task]
    # A stray word of a third script in a corpus is nothing that the user can act on.
    figures = task.scorer(gold, Scoring())(replace(tagger, scripts=None).predict(gold))
    overall: Any = summarize(figures, seed=DEFAULT_SEED)["overall"]
    words = sum(len(sentence.tokens) for sentence in gold)
    return Score(
        tagger.task, corpus, words, overall[task.headline], *overall[f"{task.headline}_ci"]
    )
