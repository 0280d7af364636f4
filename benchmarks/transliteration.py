"""How many words the transliterator gets exactly right, and how fast.

    PYTHONPATH=. python benchmarks/transliteration.py [tweets] [wikipedia] [words] [languages]

`tweets` is the dev part of enhi_ud_pos. `wikipedia` is indonlp-hi-1, where every word in Devanagari
counts as Hindi, names and loans too. `words` is Dakshina's test words. `languages` trains the same
letter and word models for the other languages that wordfreq lists, and tests on Aksharantar.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterable
from itertools import chain

import regex
import wordfreq

import cscore
from cscore.models.frozen.respelling import Respeller
from cscore.ready.transliteration import in_roman_letters, transliterated
from cscore.text.earlier_spellings import EarlierTable
from cscore.text.romanisation import INDIC, typed_as
from cscore.text.transliteration import (
    DEVANAGARI_WORD,
    ROMAN_WORD,
    Transliterator,
    normal,
    shipped_transliterator,
)
from ready_models import transliteration as making

WORD = regex.compile(f"{DEVANAGARI_WORD.pattern}|{ROMAN_WORD.pattern}")
# A Roman text, and the Devanagari of each of its words that has any.
Text = tuple[str, list[str | None]]


def percent(right: Iterable[bool]) -> str:
    counts = Counter(right)
    return f"{100 * counts[True] / counts.total():.1f}"


def loosely(word: str) -> str:
    """Without the differences that Hindi writers treat as free: ज़ and ज, हूँ and हूं, गयी and गई."""
    for one, other in ("़", ""), ("ँ", "ं"), ("यी", "ई"), ("ये", "ए"):
        word = word[0] + word[1:].replace(one, other)
    return str(regex.sub("[ङञणनम]्(?=[क-घच-झट-ढत-धप-भ])", "ं", word))


def report(name: str, texts: list[Text], outputs: list[str]) -> None:
    pairs = [
        (normal(word), gold)
        for (_, golds), output in zip(texts, outputs, strict=True)
        for word, gold in zip(WORD.findall(output), golds, strict=True)
    ]
    hindi = [(word, gold) for word, gold in pairs if gold]
    print(
        f"  {name}: {percent(word == gold for word, gold in hindi)} exact, "
        f"{percent(loosely(word) == loosely(gold) for word, gold in hindi)} loosely, "
        f"{percent(word.isascii() for word, _ in hindi)} left in Roman letters; "
        f"{percent(not word.isascii() for word, gold in pairs if not gold)} of the others changed"
    )


def measure(texts: list[Text]) -> None:
    model, golds = shipped_transliterator(), [gold for _, words in texts for gold in words]
    print(f"  {len(texts):,} sentences, {sum(map(bool, golds)):,} Hindi words of {len(golds):,}")
    tokens = [regex.findall(rf"{WORD.pattern}|\d+|\S", text) for text, _ in texts]
    is_hindi = map(bool, golds)
    chosen = [[bool(WORD.match(token)) and next(is_hindi) for token in row] for row in tokens]
    lowered = [[token.lower() for token in row] for row in tokens]
    model.candidates.cache_clear()
    started = time.process_time()
    outputs = [*map(model.to_native, lowered, chosen)]
    print(f"  {len(golds) / (time.process_time() - started):,.0f} words a second")
    table = EarlierTable("spellings.json", {roman: word for roman, (_, word) in typed_as().items()})
    respeller = Respeller.new()
    rows = {
        "given ids": outputs,
        "given ids, no neighbours": map(model.without_context, lowered, chosen),
        "given ids, frozen's earlier table": map(table.to_native, lowered, chosen),
        "frozen's respeller": respeller(tokens),
        "frozen's respeller, earlier table": Respeller(respeller.identifier, table)(tokens),
    }
    for name, words in rows.items():
        report(name, texts, [*map(" ".join, words)])
    sentences = [cscore.Sentence.of_text(str(i), text) for i, (text, _) in enumerate(texts)]
    tagged = cscore.load("hi-en").annotate(sentences)
    report("hi-en", texts, [transliterated(sentence, "native") for sentence in tagged])
    typed = zip(chain(*(WORD.findall(text) for text, _ in texts)), golds, strict=True)
    some = [(word.lower(), gold) for word, gold in typed if gold][:10_000]
    print(f"  to Roman, as typed there: {percent(in_roman_letters(g) == w for w, g in some)}")


def tweets() -> None:
    texts: list[Text] = []
    for example in making.tweets("validation"):
        golds = [gold for typed, gold in example for _ in WORD.findall(typed)]
        texts.append((" ".join(typed for typed, _ in example), golds))
    measure(texts)


def wikipedia() -> None:
    """Of the sentences that have as many words in both scripts."""
    texts: list[Text] = []
    for roman, native in making.wikipedia():
        words = WORD.findall(normal(native))
        if len(ROMAN_WORD.findall(roman)) == len(WORD.findall(roman)) == len(words):
            texts.append((roman, [w if DEVANAGARI_WORD.match(w) else None for w in words]))
    measure(texts)


def words() -> None:
    model, test = shipped_transliterator(), making.dakshina("test")
    back = percent((w, model.to_roman(w)) in test for w in dict.fromkeys(w for w, _ in test))
    forth = percent(model.to_native([typed], [True]) == [word] for word, typed in test)
    print(f"  {forth} into Devanagari, {back} into an attested spelling")


def languages() -> None:
    """Small models, from a fifth of the words. Hindi is made likewise, to compare with."""
    for code, name in ("hi", "hin"), ("bn", "ben"), ("ta", "tam"), ("ur", "urd"):
        listed = wordfreq.get_frequency_dict(code)
        common = dict([(normal(w), share) for w, share in listed.items() if w > "z"][:4000])
        train = Counter([*making.aksharantar(name, "train")][::5])
        by_rule = making.spelt_by_rule(filter(INDIC.match, [*common][:1000]))
        letters = making.letter_model([*train, *by_rule])
        model = Transliterator(making.word_tables(letters, common, train, [w for w, _ in train]))
        test = [*making.aksharantar(name, "valid")][::16]
        right = percent(model.without_context([typed], [True]) == [word] for word, typed in test)
        print(f"  {code}: {right} of {len(test)} words", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tweets, wikipedia, words, languages)}
    for name in sys.argv[1:] or parts:
        print(name)
        parts[name]()
