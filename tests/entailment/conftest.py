from itertools import product

import pytest

from cscore import Pair
from cscore.catalogue import resources
from cscore.script import hinglish

E, C = "entailment", "contradiction"
SPELLINGS = "कल kal, घर ghar, गया gaya, था tha, नहीं nahi, मैं main, काम kaam, है hai, कमल kamal"


@pytest.fixture(scope="session")
def errands():
    def errands(people, things):
        """Entailments, and contradictions by negation. None has the roles swapped."""
        return [
            Pair(f"{a}{x}{label}", f"{a} : maine {x} kharida ## {b} : achha", claim, label)
            for (a, b), x in product(people, things)
            for claim, label in ((f"{a} ne {x} kharida", E), (f"{a} ne {x} nahi kharida", C))
        ]

    return errands


@pytest.fixture(scope="session")
def train(errands):
    things = ["phone", "ticket", "doodh", "sofa", "laptop", "paneer"]
    return errands([("ASHA", "DEV"), ("RAVI", "MIRA")], things)


@pytest.fixture(scope="session")
def unseen(errands):
    return errands([("ZOYA", "KABIR")], ["camera"])


@pytest.fixture
def public_data(monkeypatch, tmp_path, sentences):
    """Small stand-ins for the downloads, and a cache of the test's own."""

    def nli_pairs(source):
        words = ["घर काम", "कल घर"] if source == "xnli_hi" else ["a red bus", "maine phone kharida"]
        rows = product(range(3), words, (E, C))
        return [Pair(f"{source}/{n}{text}{label}", text, text, label) for n, text, label in rows]

    lexicon = [(*entry.split(), 1) for entry in SPELLINGS.split(", ")]
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    monkeypatch.setattr(resources, "sentences", lambda _: sentences[:150])
    monkeypatch.setattr(resources, "dakshina", lambda _: lexicon)
    monkeypatch.setattr(resources, "muse", lambda: [("home", "घर"), ("meeting", "सभा")])
    monkeypatch.setattr(resources, "nli_pairs", nli_pairs)
    yield
    hinglish.transliterator.cache_clear()
    hinglish.identifier.cache_clear()


@pytest.fixture(scope="session")
def tiny_judge(tmp_path_factory, tiny_encoder):
    """An untrained classifier whose labels are in MNLI's order."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    folder = tmp_path_factory.mktemp("judge")
    labels = dict(enumerate(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]))
    torch.manual_seed(0)
    model = AutoModelForSequenceClassification.from_pretrained(tiny_encoder, id2label=labels)
    model.classifier.weight.data.normal_(std=1)
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(folder)
    return str(folder)
