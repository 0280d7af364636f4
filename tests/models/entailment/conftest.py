from itertools import product

import pytest

from cscore import Pair

E, C = "entailment", "contradiction"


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
