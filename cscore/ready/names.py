"""A user's own names, which are entities wherever they stand."""

import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from cscore.data.formats.names import ReadOptions, plain
from cscore.data.reading import read_table
from cscore.data.records import Sentence
from cscore.errors import InputError
from cscore.text.tokenizer import tokenize

_EXAMPLE = "Give it the header name,type and rows such as Chai Point,ORG."
_TYPES = {"PERSON": "PER", "LOCATION": "LOC", "ORGANISATION": "ORG", "ORGANIZATION": "ORG"}


@dataclass(frozen=True)
class OwnNames:
    """`types` has each name's type by its case-folded words."""

    types: dict[tuple[str, ...], str]
    lengths: list[int]

    @classmethod
    def read(cls, path: str | Path) -> "OwnNames":
        table = read_table(path, ReadOptions(header=True))
        columns = {plain(name): name for name in table.names}
        if not {"name", "type"} <= columns.keys():
            raise InputError(f"{path}: lacks the column name or the column type. {_EXAMPLE}")
        types: dict[tuple[str, ...], str] = {}
        for line, row in table.rows():
            name, kind = (str(row.get(columns[key]) or "").strip() for key in ("name", "type"))
            words, kind = tuple(map(_plain_form, tokenize(name))), "_".join(kind.upper().split())
            kind = _TYPES.get(kind, kind)
            if bool(words) != bool(kind):
                raise InputError(f"{table.at} {line}: needs both a name and a type. {_EXAMPLE}")
            if words and types.setdefault(words, kind) != kind:
                raise InputError(
                    f"{table.at} {line}: {name} is {types[words]} on an earlier line. Keep one."
                )
        return cls(types, sorted(set(map(len, types)), reverse=True))

    def marked(self, sentence: Sentence) -> Sentence:
        """The longest name wins. An entity of the model's that overlaps a name is dropped."""
        words = tuple(map(_plain_form, sentence.tokens))
        tags, named = [*(sentence.ner or ["O"] * len(words))], list[int]()
        for start in range(len(words)):
            candidates = (words[start : start + length] for length in self.lengths)
            name = next(filter(self.types.__contains__, candidates), None)
            if name and (not named or start > named[-1]):
                end, kind = start + len(name), self.types[name]
                _drop_entities(tags, start, end)
                tags[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (len(name) - 1)
                named += range(start, end)
        sentence = sentence.with_predictions("ner", tags)
        if sentence.confidence and "ner" in sentence.confidence:
            sure = [*sentence.confidence["ner"]]
            for place in named:
                sure[place] = 1.0
            sentence = replace(sentence, confidence={**sentence.confidence, "ner": tuple(sure)})
        if not named:
            return sentence
        from cscore.models.ready.layers import in_agreement  # it loads SciPy, which is slow

        return in_agreement(sentence)


def _plain_form(word: str) -> str:
    """Without capitals or a possessive ending, and in one encoding."""
    return unicodedata.normalize("NFKC", word).casefold().replace("’", "'").removesuffix("'s")


def _drop_entities(tags: list[str], start: int, end: int) -> None:
    while start > 0 and tags[start].startswith("I-"):
        start -= 1
    while end < len(tags) and tags[end].startswith("I-"):
        end += 1
    tags[start:end] = ["O"] * (end - start)
