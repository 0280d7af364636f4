"""The openly licensed corpora that ready models learn from, brought to one set of tags."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files

from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.catalogue.sources import CorpusSource, pinned
from cscore.data.records import Sentence
from cscore.data.splits import Fold
from cscore.models.card import Credit
from cscore.text.languages import NEUTRAL
from cscore.text.scripts import script_of
from cscore.text.tokenizer import tokenize

_GLUECOS = "rchinmay/GLUECoS"
_UD_TWEETS = replace(CATALOGUE["enhi_ud_pos"], licence="MIT, in the authors' repository")
SOURCES = CATALOGUE | {
    "enhi_ud_pos": _UD_TWEETS,
    "enhi_ud_pos in Devanagari": replace(
        _UD_TWEETS,
        splits={
            "train": pinned(_GLUECOS, "*/Devanagari/train.txt"),
            "dev": pinned(_GLUECOS, "*/Devanagari/validation.txt"),
        },
    ),
    "UD English EWT": CorpusSource(
        "pos",
        {"all": pinned("UniversalDependencies/UD_English-EWT")},
        "Silveira et al. (LREC 2014), and the treebank's contributors",
        "CC BY-SA 4.0",
    ),
    "UD Spanish GSD": CorpusSource(
        "pos",
        {"all": pinned("UniversalDependencies/UD_Spanish-GSD")},
        "the treebank's contributors",
        "CC BY-SA 4.0",
    ),
    "HiNER": CorpusSource(
        "ner",
        {"all": pinned("cfiltnlp/HiNER")},
        "Murthy, Bhattacharjee, Sharnagat, Khatri, Kanojia and Bhattacharyya (LREC 2022)",
        "CC BY-SA 4.0",
        "token,ner",
    ),
    "Broad Twitter Corpus": CorpusSource(
        "ner",
        {"all": pinned("GateNLP/broad_twitter_corpus")},
        "Derczynski, Bontcheva and Roberts (COLING 2016)",
        "CC BY 4.0",
        "token,ner",
    ),
    "WNUT-17": CorpusSource(
        "ner",
        {"all": pinned("leondz/emerging_entities_17")},
        "Derczynski, Nichols, van Erp and Limsopatham (W-NUT 2017)",
        "CC BY 4.0",
        "token,ner",
    ),
    "Universal NER, English EWT": CorpusSource(
        "ner",
        {"all": pinned("UniversalNER/UNER_English-EWT")},
        "Mayhew et al. (NAACL 2024)",
        "CC BY-SA 4.0",
        "_,token,ner,_,_",
    ),
    "TRAC-1": CorpusSource(
        "pool",
        {"all": pinned("kmi-linguistics/trac-1")},
        "Kumar, Reganti, Bhatia and Maheshwari (LREC 2018)",
        "Apache-2.0",
        "_,text,_",
    ),
}
_ENTITY_TYPES = {
    **dict.fromkeys(("per", "person"), "PER"),
    **dict.fromkeys(("loc", "location"), "LOC"),
    **dict.fromkeys(("org", "organization", "corporation", "group"), "ORG"),
}
_CLITICS = ("n't", "'s", "'m", "'re", "'ve", "'ll", "'d")
_CONTRACTED = {("a", "el"): "al", ("de", "el"): "del"}
_MARKED_NAME = re.compile(r"\[(PER|LOC|ORG) ([^\]]+)\]|([^\[]+)")


@dataclass
class Corpora:
    """Reads corpora by name, and notes whom to credit."""

    downloads: Downloads
    credits: dict[str, Credit] = field(default_factory=dict)

    def fold(self, name: str) -> Fold[Sentence]:
        return prepare(name, self._source(name), self.downloads).folds(1)[0]

    def whole(self, name: str) -> list[Sentence]:
        source = self._source(name)
        return prepare(name, replace(source, task="pool"), self.downloads).items

    def treebank(self, name: str, language: str) -> list[Sentence]:
        """With the words that people type, and with language ids. Names have no language."""
        sentences = []
        for sentence in map(joined, self.whole(name)):
            ids = [
                language if script_of(word) and tag not in ("PROPN", "X") else NEUTRAL
                for word, tag in zip(sentence.tokens, sentence.labels("pos"), strict=True)
            ]
            sentences.append(sentence.with_labels("lid", ids))
        return sentences

    def entities(self, name: str) -> list[Sentence]:
        return [with_common_entities(joined(sentence)) for sentence in self.whole(name)]

    def _source(self, name: str) -> CorpusSource:
        source = SOURCES[name]
        self.credits[name] = Credit(name, source.credit, source.licence)
        return source


def written_sentences(pair: str) -> list[Sentence]:
    """Model-written chat, complaints and comments, which no open corpus has with its names."""
    return marked_sentences(_written(f"{pair}.txt"))


def written_spanglish() -> list[Sentence]:
    """Model-written chat with parts of speech. From the treebanks alone, a tagger takes words such
    as `jajaja` and `mami` for proper nouns."""
    sentences = []
    for number, line in enumerate(_written("es-en.pos.txt"), start=1):
        words, tags = zip(*(word.split("/") for word in line.split()), strict=True)
        sentences.append(Sentence(str(number), words, pos=tags))
    return sentences


def _written(name: str) -> list[str]:
    return (files("cscore.ready") / "sentences" / name).read_text(encoding="utf-8").splitlines()


def marked_sentences(lines: Iterable[str]) -> list[Sentence]:
    """From lines such as `kal [PER Meera] aayegi`."""
    sentences = []
    for number, line in enumerate(lines, start=1):
        words, tags = [], []
        for kind, name, rest in _MARKED_NAME.findall(line):
            for position, word in enumerate(tokenize(name or rest)):
                words.append(word)
                tags.append(f"{'I' if position else 'B'}-{kind}" if kind else "O")
        sentences.append(Sentence(str(number), tuple(words), ner=tuple(tags)))
    return sentences


def with_common_entities(sentence: Sentence) -> Sentence:
    """Only people, places and organisations, in the words that cscore's tokenizer gives. Mentions,
    hashtags and the punctuation that clings to a name are no part of an entity."""
    words, tags = [], ["O"]
    for token, tag in zip(sentence.tokens, sentence.labels("ner"), strict=True):
        kind = _ENTITY_TYPES.get(tag[2:].lower())
        parts = tokenize(token)
        for position, word in enumerate(parts):
            words.append(word)
            if not kind or word[0] in "@#" or (len(parts) > 1 and not word[0].isalnum()):
                tags.append("O")
            elif tags[-1][2:] == kind and (position or tag[0] == "I"):
                tags.append(f"I-{kind}")
            else:
                tags.append(f"B-{kind}")
    return Sentence(sentence.id, tuple(words), ner=tuple(tags[1:]))


def joined(sentence: Sentence) -> Sentence:
    """`do n't`, `de el` and `@ name` as one word each, with the tags of the first part."""
    words: list[str] = []
    firsts = []
    for position, token in enumerate(sentence.tokens):
        before = words[-1] if words else ""
        if contracted := _CONTRACTED.get((before.rstrip("+"), token.lstrip("+"))):
            words[-1] = contracted
        elif before and (
            token.lower().replace("’", "'") in _CLITICS
            or (before in ("@", "#") and token[0].isalnum())
            or (before.endswith("+") and token.startswith("+"))
        ):
            words[-1] = before.removesuffix("+") + token.removeprefix("+")
        else:
            words.append(token)
            firsts.append(position)
    layers = (sentence.lang, sentence.pos, sentence.ner)
    lang, pos, ner = (tags and tuple(tags[i] for i in firsts) for tags in layers)
    return Sentence(sentence.id, tuple(words), lang, pos, ner)


def respelt(sentence: Sentence, spell: Callable[[str], str]) -> Sentence:
    return replace(sentence, tokens=tuple(map(spell, sentence.tokens)))


def has_entity(sentence: Sentence) -> bool:
    return any(tag != "O" for tag in sentence.ner or ())


def word_count(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.tokens) for sentence in sentences)
