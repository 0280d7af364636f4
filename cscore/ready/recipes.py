"""What each ready pipeline learns from, and what is held out to measure it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cscore.data.duplicates import without_duplicates
from cscore.data.records import Sentence, TagTask
from cscore.models.crf import CrfTagger
from cscore.ready import reconciling as to
from cscore.ready.copies import capitalised, in_devanagari, lowered, typed
from cscore.ready.corpora import Corpora

Sentences = Sequence[Sentence]
_UD, _DEVANAGARI = "enhi_ud_pos", "enhi_ud_pos in Devanagari"


@dataclass(frozen=True)
class Recipe:
    """`coarse` is text whose parts of speech a tagger trained on `pos` must first bring to UD's,
    each with its table of choices. `encoder` is the parts of speech that the encoder learns."""

    lid: Sentences
    pos: Sentences
    ner: Sentences
    encoder: Sentences
    tests: dict[tuple[TagTask, str], Sentences]
    coarse: Sequence[tuple[Sentences, dict[str, str]]] = ()

    def reconciled(self, teacher: CrfTagger) -> list[Sentence]:
        return [
            sentence
            for number, (text, choices) in enumerate(self.coarse)
            for sentence in to.of_convention(to.in_ud_tags(text, choices, teacher), str(number))
        ]


def hindi_english(corpora: Corpora) -> Recipe:
    names = (_UD, _DEVANAGARI, "HingLID", "enhi_tw_ner")
    parts, held = zip(*map(corpora.parts, names), strict=True)
    others = map(corpora.whole, ("enhi_tw_pos", "enhi_icon_pos", "Tweebank", "Hindi PUD"))
    ud, native, hinglid, entities, tweets, icon, english, hindi, foreign = _cleared(
        [*parts, *others, _with_entities(corpora.whole("enes_tw_ner"), 0)], held
    )
    english = [to.in_language(to.joined(to.unmasked(s)), "en") for s in english]
    hindi = [to.in_language(s, "hi") for s in hindi]
    hindi[::2] = map(typed, hindi[::2])
    # The Devanagari corpus leaves every name in Roman letters.
    named = [in_devanagari(s) for s in ud if "PROPN" in s.labels("pos")]
    mixed = [*ud, *map(to.joined, native), *named]
    entities = [to.split(s) for s in entities]
    # The corpora differ on which words are names, and HingLID calls `h` and `kr` English.
    sources = {"": [*mixed, *ud, *hindi], "tweets": tweets, "ICON": icon, "en": english[::2]}
    lid = [s for name, text in sources.items() for s in to.of_convention(text, name)]
    lid = [to.in_pair(sentence, ("hi", "en")) for sentence in lid]
    return Recipe(
        lid=[*lid, *to.of_convention(hinglid[::4], "HingLID")],
        pos=[*mixed, *ud, *to.of_convention(english, "en"), *to.of_convention(hindi, "hi")],
        coarse=[(tweets, to.TWEET_TAGS), (icon, to.ICON_TAGS)],
        ner=[
            *entities,
            *map(lowered, entities[::3]),
            *map(in_devanagari, entities[1::3]),
            *to.of_convention(foreign[::2], "es"),
        ],
        encoder=[*ud, *map(to.joined, native[::2]), *english[::20]],
        tests={
            **{(task, names[i]): held[i] for task in _BOTH for i in (0, 1)},
            ("lid", "HingLID"): held[2],
            ("ner", "enhi_tw_ner"): held[3],
        },
    )


def spanish_english(corpora: Corpora) -> Recipe:
    names = ("enes_lid", "enes_miami_pos", "enes_tw_ner")
    parts, held = zip(*map(corpora.parts, names), strict=True)
    tweets, miami, entities, english = _cleared([*parts, corpora.whole("Tweebank")], held)
    english = [to.joined(to.unmasked(s)) for s in english]
    # Tweebank has plenty of English, and speech repeats its shortest replies.
    miami = [s for i, s in enumerate(miami) if i % 8 == 0 or "es" in s.labels("lid")]
    miami = [_miami(s) for i, s in enumerate(miami) if i % 8 == 0 or len(s.tokens) > 4]
    miami[::2] = map(capitalised, miami[::2])
    entities = _with_entities(entities, 8)
    spoken = [_miami(s) for s in held[1]]
    return Recipe(
        lid=[*tweets[::2], *map(to.joined, tweets[1::4]), *miami[::3]],
        pos=[*miami, *english],
        ner=[*entities, *map(lowered, entities[::4])],
        encoder=[*miami[::5], *english[::7]],
        tests={
            ("lid", "enes_lid"): held[0],
            **{(task, "enes_miami_pos"): spoken[::4] for task in _BOTH},
            ("ner", "enes_tw_ner"): [to.with_common_entities(s) for s in held[2]],
        },
    )


_BOTH: tuple[TagTask, ...] = ("lid", "pos")
RECIPES: dict[str, Callable[[Corpora], Recipe]] = {"hi-en": hindi_english, "es-en": spanish_english}


def _cleared(parts: Sequence[Sentences], held: Sequence[Sentences]) -> list[list[Sentence]]:
    tests = [sentence for part in held for sentence in part]
    kept = set(map(id, without_duplicates([s for part in parts for s in part], of=tests)))
    return [[sentence for sentence in part if id(sentence) in kept] for part in parts]


def _with_entities(sentences: Sentences, others: int) -> list[Sentence]:
    """The sentences that have an entity, and one in `others` of the rest."""
    common = enumerate(map(to.with_common_entities, sentences))
    return [s for i, s in common if set(s.labels("ner")) != {"O"} or (others and i % others == 0)]


def _miami(sentence: Sentence) -> Sentence:
    return to.in_pair(to.joined(to.miami_in_ud_tags(sentence)), ("es", "en"))
