"""A pair's teacher: `best` for each layer, on one reading of the text by one encoder."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from cscore.catalogue.download import Downloads
from cscore.data.records import LAYER_OF, Sentence
from cscore.files import locked, replacing
from cscore.fingerprints import module_digest
from cscore.models.card import Credit
from cscore.models.folder import save_model
from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.models.frozen import FrozenSettings
from cscore.models.kind import Training
from cscore.models.ready.layers import Probabilities, Tags, fix_by_form, with_layers
from cscore.models.tagger import Tagger, Words
from cscore.models.training import fit, load_tagger
from cscore.progress import say
from cscore.ready.corpora import Corpora, word_count
from cscore.ready.recipes import RECIPES
from cscore.tasks.table import TASKS
from cscore.text.languages import NEUTRAL
from cscore.text.scripts import script_of

# A second, respelt reading would double the time for 0.3 points. For entities, neither the vote
# of a CRF nor a bonus helped on dev.
SETTINGS = {
    "lid": FrozenSettings(respell=False, sources=False, networks=1),
    "pos": FrozenSettings(respell=False, sources=False),
    "ner": FrozenSettings(respell=False, sources=False, lexical=0, entity_bonus=0),
}
ENCODER = Credit("XLM-RoBERTa large", "Alexis Conneau et al. (ACL 2020)", "MIT")
_UD_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_ENTITY_TAGS = "O B-PER I-PER B-LOC I-LOC B-ORG I-ORG"
_CODE = module_digest(__name__, "cscore", "python-crfsuite", "torch", "transformers", "wordfreq")
_SENTENCES_TOGETHER = 1024


@dataclass(frozen=True)
class Teacher:
    pair: str
    taggers: dict[str, Tagger[Any]]

    @classmethod
    def train(cls, pair: str, corpora: Corpora, device: str, *, keep: bool = False) -> "Teacher":
        """With `keep`, the encoder's states stay under data/cache/."""
        taggers = {"lid": FrequencyTagger.train((), FrequencySettings(pair=pair))}
        for task, train in RECIPES[pair](corpora).items():
            say(f"Learning {TASKS[task].title.lower()} from {word_count(train):,} words")
            training = Training(TASKS[task], train, device=device, repeated=keep)
            taggers[task] = fit(training, SETTINGS[task])
        return cls(pair, dict(taggers))

    @property
    def tags(self) -> Tags:
        languages = [*self.pair.split("-"), NEUTRAL]
        return {"lid": languages, "pos": _UD_TAGS.split(), "ner": _ENTITY_TAGS.split()}

    def probabilities(self, sentences: Words) -> Probabilities:
        rows: dict[str, list[list[float]]] = {task: [] for task in LAYER_OF}
        for start in range(0, len(sentences), _SENTENCES_TOGETHER):
            part = tuple(map(tuple, sentences[start : start + _SENTENCES_TOGETHER]))
            for task, tagger in self._sharing_one_reading().items():
                words = (w for s in tagger.decode(part, None, "all") for w in s.probabilities)
                rows[task] += [[word.get(tag, 0) for tag in self.tags[task]] for word in words]
        found = {
            task: np.array(rows[task], np.float32).reshape(-1, len(tags))
            for task, tags in self.tags.items()
        }
        if isinstance(self.taggers["lid"], FrequencyTagger):  # it gives names a language
            outside = found["ner"][:, self.tags["ner"].index("O")]
            neutral = (1 - outside) * found["pos"][:, self.tags["pos"].index("PROPN")]
        else:  # it has hardly met a hashtag or a link
            neutral = np.array([not script_of(word) for words in sentences for word in words])
        found["lid"] *= 1 - neutral[:, None]
        found["lid"][:, self.tags["lid"].index(NEUTRAL)] += neutral
        fix_by_form(sentences, self.tags, found)
        return found

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        words = [sentence.tokens for sentence in sentences]
        self.taggers["pos"]._check(words, None)
        return with_layers(sentences, self.tags, self.probabilities(words), confidence)

    def _sharing_one_reading(self) -> dict[str, Any]:
        taggers: dict[str, Any] = self.taggers
        read = lru_cache(maxsize=1)(lambda sentences: taggers["pos"].reader(sentences))
        shared = _SharedReader(taggers["pos"].reader.device, read)
        return {
            task: replace(tagger, reader=shared) if hasattr(tagger, "reader") else tagger
            for task, tagger in taggers.items()
        }


@dataclass(frozen=True)
class _SharedReader:
    device: Any
    read: Any

    def __call__(self, sentences: Words) -> Any:
        return self.read(tuple(map(tuple, sentences)))


def cached_teacher(pair: str, device: str) -> Teacher:
    """Built on first use. Of two processes that start at once, one builds and the other waits."""
    cache = Path(os.environ.get("CSCORE_CACHE") or user_cache_path("cscore")).expanduser()
    folder = cache / f"{pair}-best-{_CODE}"
    with locked(cache / pair):
        if not folder.exists():
            say(f"Building {pair} at best, once. It takes about 20 minutes on two cores.")
            corpora = Corpora(replace(Downloads.of_workspace(), cache=cache / "downloads"))
            teacher = Teacher.train(pair, corpora, device)
            credits = [*corpora.credits.values(), ENCODER]
            with replacing(folder) as draft:
                for task, tagger in teacher.taggers.items():
                    save_model(tagger, draft / task, trained_on=pair, corpora=credits)
            say(f"It is kept in {folder}")
    return Teacher(pair, {task: load_tagger(folder / task, device=device) for task in LAYER_OF})
