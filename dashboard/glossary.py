"""What the names on the pages mean. A visitor sees these on pointing at a name."""

import re
from collections.abc import Iterable

from cscore.data.drawing import meaning
from cscore.data.records import LAYERS
from cscore.results.ranking import LEFT_OVER, REFERENCE, SAMPLE, YOURS, Entry
from cscore.text.languages import language_name

_ORIGINS = {
    YOURS: "You ran it in this workspace.",
    REFERENCE: "It was run on the real corpus, and its result comes with cscore.",
    SAMPLE: "You ran it on the small sample.",
    LEFT_OVER: "It is no longer under runs in params.yaml.",
}
_KINDS = {
    "crf": "A conditional random field on each word's spelling and neighbours.",
    "frequency": "Language ids from word frequencies and spelling, with no labels.",
    "bilingual": "Language ids from word frequencies, corrected with labelled sentences.",
    "linear": "Logistic regression on words and letter sequences.",
    "encoder": "A fine-tuned transformer.",
    "frozen": "BiLSTMs on the embeddings of a large frozen encoder, voting with a fast model.",
    "student": "A small, fast network that learnt from a large model's predictions.",
    "ready": "The ready model, trained further.",
    "by_source": "A CRF that first predicts which source of the corpus a sentence is from.",
    "dialogue": "Logistic regression on shared words, speakers and negation.",
    "stack": "Dialogue features together with the scores of a pretrained NLI model.",
    "pair": "A transformer that is fine-tuned on pairs of a dialogue and a hypothesis.",
    "llm": "A language model that is prompted with a few examples.",
    "outside": "Another system. cscore only read its predictions.",
}
_TERMS = {
    "dev": "The score on the development data. Choose between models by it.",
    "test": "The score on the test data. Report it for the model that you chose.",
    "tested on": "Cross-validation tests each fold with a model that was trained on the others.",
    "published": "A paper's own figure. Its data or folds differ from cscore's.",
    "CMI": "The percentage of a sentence's words that are outside its main language, on average.",
    "M-index": "0 if there is one language, and 1 if all have equal shares.",
    "I-index": "The share of word boundaries at which the language switches.",
    "Entropy": "The entropy of the languages' shares, in bits.",
    "Burstiness": "-1 if switches come regularly, and nearer to 1 if they come in bursts.",
}


def explanation(name: str) -> str:
    """Of a column's title, a switch direction or a tag. It is empty for any other name."""
    if re.fullmatch(r"\w+>\w+", name):
        return f"At switches {direction_in_words(name)}."
    if name.startswith(("dev ", "test ")):
        return _TERMS[name.split()[0]]
    return _TERMS.get(name) or next(filter(None, (meaning(x, name) for x in LAYERS)), "")


def of_models(entries: Iterable[Entry]) -> dict[str, str]:
    """A description of each run's model, by the run's label."""
    return {
        entry.label: f"{of_model(entry)} Its name in params.yaml is {entry.result.model}. "
        + _ORIGINS[entry.origin]
        for entry in entries
    }


def language(code: str) -> str:
    return language_name(code).removesuffix(f" ({code})")


def direction_in_words(direction: str) -> str:
    before, _, after = direction.partition(">")
    return f"from {language(before)} to {language(after)}"


def of_model(entry: Entry) -> str:
    settings = entry.result.settings
    kind = _KINDS.get(str(settings.get("kind")), "A kind of model of your own.")
    source = f" It starts from {settings['source']}." if settings.get("source") else ""
    return kind + source
