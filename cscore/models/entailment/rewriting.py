"""Rewriting a pair for a pretrained model: as prose, or in another script or language.

Transliteration and translation are section 4.1 of Chakravarthy et al. They keep names.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, islice
from pathlib import Path

from cscore.cache import cached_folder
from cscore.catalogue import resources
from cscore.data.records import Pair
from cscore.fingerprints import module_digest
from cscore.models.crf import CrfSettings, CrfTagger
from cscore.models.entailment import DICTIONARY, RewritingSettings
from cscore.models.entailment.translation import Dictionary, ModelTranslator, Supplied
from cscore.text.earlier_spellings import EarlierTable, stored_transliterator
from cscore.text.languages import NEUTRAL
from cscore.text.speakers import name_key, name_replacer, restated_turns, speakers_of
from cscore.text.tokenizer import tokenize
from cscore.text.transliteration import DEVANAGARI_WORD, Transliterator, shipped_transliterator
from cscore.text.turns import Turn, format_turns, parse_turns

Translator = Dictionary | ModelTranslator | Supplied
# Stretches of one language: its code, and the words.
Stretches = list[tuple[str, list[str]]]
_CRF_CODE = module_digest(CrfTagger.__module__, "python-crfsuite", "regex")


@cache
def hinglish_identifier() -> CrfTagger:
    """A CRF for language ids. It is trained on `enhi_lid` once, and then cached."""
    train, settings = resources.sentences("enhi_lid"), CrfSettings()

    def build(folder: Path) -> None:
        CrfTagger.train(train, "lid", settings).write(folder)

    folder = cached_folder("identifier", (_CRF_CODE, train, settings), build)
    return CrfTagger.read(folder, "lid", settings)


@dataclass(frozen=True)
class Rewriter:
    """Transliterates or translates a pair, and holds only the tools that its settings need. With
    `without_hindi`, those words go."""

    settings: RewritingSettings
    without_hindi: bool
    identifier: CrfTagger | None
    transliterator: Transliterator | EarlierTable | None
    translator: Translator | None

    @classmethod
    def open(
        cls,
        settings: RewritingSettings,
        device: str,
        *,
        without_hindi: bool = False,
        folder: Path | None = None,
    ) -> "Rewriter":
        """With the tools stored in `folder`, which cache no text, or else with new ones."""
        by_word = settings.translate != "none" and settings.translator == DICTIONARY
        by_phrase = settings.translate == "hi" and not settings.supplied
        identifier = transliterator = None
        if settings.script == "devanagari" or by_word or by_phrase:
            transliterator = stored_transliterator(folder) if folder else shipped_transliterator()
        if transliterator or without_hindi:
            identifier = (
                CrfTagger.read(folder, "lid", CrfSettings()) if folder else hinglish_identifier()
            )
        translator: Translator | None = None
        if settings.supplied:
            translator = Supplied.read(folder) if folder else Supplied.of(settings.supplied)
        elif by_word:
            translator = (
                Dictionary.read(folder)
                if folder
                else Dictionary.of(resources.muse(), settings.translate)
            )
        elif settings.translate != "none":
            model = settings.translator, settings.translate, settings.prompt
            translator = ModelTranslator(*model, device, not folder, settings.translator_revision)
        return cls(settings, without_hindi, identifier, transliterator, translator)

    def write(self, folder: Path) -> None:
        for tool in filter(None, (self.identifier, self.transliterator, self.translator)):
            tool.write(folder)

    def rewritten(
        self,
        pairs: Sequence[Pair],
        *,
        translated: bool = True,
        only: Sequence[Sequence[int]] | None = None,
    ) -> list[Pair]:
        """`only` has, for each pair, the positions of the turns that will be read. The others
        keep just their speaker."""
        translator = self.translator if translated else None
        if isinstance(translator, Supplied):
            done = iter(translator.translate([t for p in pairs for t in (p.premise, p.hypothesis)]))
            return [replace(pair, premise=next(done), hypothesis=next(done)) for pair in pairs]
        if not (translator or self.without_hindi or self.settings.script == "devanagari"):
            return list(pairs)
        dialogues = [parse_turns(pair.premise) for pair in pairs]
        if only is not None:
            dialogues = [
                [t if i in read else Turn(t.speaker, "-") for i, t in enumerate(turns)]
                for turns, read in zip(dialogues, only, strict=True)
            ]
        keys = [
            (text, frozenset(" ".join(speakers_of(turns)).split()))
            for pair, turns in zip(pairs, dialogues, strict=True)
            for text in (*(turn.text for turn in turns), pair.hypothesis)
        ]
        unique = list(dict.fromkeys(keys))
        new = dict(
            zip(unique, self._texts([self._stretches(*k) for k in unique], translator), strict=True)
        )
        texts = map(new.__getitem__, keys)
        return [
            replace(
                pair,
                premise=format_turns([Turn(turn.speaker, next(texts)) for turn in turns]),
                hypothesis=next(texts),
            )
            for pair, turns in zip(pairs, dialogues, strict=True)
        ]

    def _stretches(self, text: str, names: frozenset[str]) -> Stretches:
        words = tokenize(text)
        if not self.identifier:
            return [(NEUTRAL, words)]
        ids = [
            "hi"
            if DEVANAGARI_WORD.fullmatch(word)
            else NEUTRAL
            if name_key(word) in names
            else code
            for word, code in zip(words, self.identifier.tag([words])[0], strict=True)
        ]
        stretches = groupby(zip(ids, words, strict=True), key=lambda item: item[0])
        kept = (
            (code, stretch)
            for code, stretch in stretches
            if not (self.without_hindi and code == "hi")
        )
        return [(code, [word for _, word in stretch]) for code, stretch in kept]

    def _texts(
        self, texts: list[Stretches], translator: Dictionary | ModelTranslator | None
    ) -> list[str]:
        into = self.settings.translate if translator else None
        native = self.settings.script == "devanagari" or into == "hi"
        by_word = translator if into == "en" and isinstance(translator, Dictionary) else None

        def phrases(stretches: Stretches) -> list[tuple[str, str]]:
            words = [word for _, stretch in stretches for word in stretch]
            is_hindi = [code == "hi" for code, stretch in stretches for _ in stretch]
            spelt = self.transliterator.to_native(words, is_hindi) if self.transliterator else words
            new = (
                (hindi and by_word and by_word.words.get(other)) or (other if native else word)
                for word, other, hindi in zip(words, spelt, is_hindi, strict=True)
            )
            return [(code, " ".join(islice(new, len(stretch)))) for code, stretch in stretches]

        parts = [*map(phrases, texts)]
        if translator and into == "hi":
            done = iter(translator.translate([p for t in parts for code, p in t if code == "en"]))
            parts = [[(code, next(done) if code == "en" else p) for code, p in t] for t in parts]
        whole = [" ".join(phrase for _, phrase in text) for text in parts]
        return translator.translate(whole) if translator and into == "en" and not by_word else whole


def restated(pair: Pair) -> Pair:
    return replace(pair, premise=format_turns(restated_turns(parse_turns(pair.premise))))


def passage(turns: Sequence[Turn], positions: Sequence[int], hypothesis: str) -> tuple[str, str]:
    """The chosen turns as prose, and the hypothesis. Names lose the capitals of a film script,
    which a tokenizer would break into many pieces."""
    titled = name_replacer({key: name.title() for key, name in speakers_of(turns).items()})
    chosen = [turn for position, turn in enumerate(turns) if position in positions]
    text = " ".join(f'{t.speaker}: "{t.text}"' if t.speaker else t.text for t in chosen)
    return titled(text), titled(hypothesis)
