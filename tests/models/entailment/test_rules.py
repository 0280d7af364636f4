"""What the conversation features notice."""

import pytest

from cscore import train_entailment
from cscore.models.entailment.conflicts import CONFLICTS, conflicts, values_of
from cscore.text.lookalikes import senses
from cscore.text.turns import parse_turns

E, C = "entailment", "contradiction"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("char 04 four ४", ["4"] * 4),
        ("do lakh aur 12 hazar", ["200000", "12000"]),
        ("do kurte de do", ["2"]),
        ("i do yoga and may run", []),
        ("shanivar raat ya saturday night", ["saturday", "raat"] * 2),
        ("9" * 5000, ["9" * 15]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_spellings_of_one_value_agree(text, names):
    assert [value.name for value in values_of(senses(text)).values()] == names


@pytest.mark.parametrize(
    ("premise", "hypothesis", "changed"),
    [
        ("A : maine nau kurte liye", "A ne 9 kurte liye", None),
        ("A : maine nau kurte liye", "A ne 8 kurte liye", "value"),
        ("A : maine nau kurte liye ## B : aath din lage", "A ne 8 kurte liye", "value"),
        ("A : kurte kitne hue? ## B : nau", "kurte 8 hue", "value"),
        ("A : kiraya 12,000 laga", "kiraya barah hazaar laga", None),
        ("A : mela budhvar ko lagega", "mela Thursday ko lagega", "value"),
        ("A : mela budhvar ko lagega", "mela 3 baje lagega", None),
        ("A : मैंने नौ कुरते लिए", "A ne aath kurte liye", "value"),
        ("A : nahi, kurta sundar hai", "kurta sundar hai", None),
        ("A : kurta sundar nahi hai", "kurta sundar hai", "polarity"),
        ("A : kurta mila? ## B : nahi", "kurta mila", "polarity"),
        ("A : kurta nahi mila? ## B : pata karo", "kurta mila", None),
        ("A : main pareshan ho gaya ## B : oh", "A pareshan ho gaya", None),
        ("A : main pareshan ho gaya ## B : oh", "B pareshan ho gaya", "person"),
        ("A : pareshan lagte ho ## B : oh", "A pareshan hai", "person"),
        ("A : pareshan lagte ho ## B : oh", "B pareshan hai", None),
        ("A : tum pareshan ho ## B : oh", "B ne kaha ki A pareshan hai", "person"),
        ("A : khana bad tha", "khana pehle tha", None),
        ("A : do din bad aana", "do din pehle aana", "value"),
        ("A : he sat on 2 chairs", "he sat on 7 chairs", "value"),
        ("A : Amit ghar mai hai ## B : oh", "B ke ghar Amit hai", None),
        ("A : us aadmi ko bukhar hai ## B : oh", "B ko bukhar hai", None),
        ("A : room no 5 khali hai", "room 5 khali hai", None),
        ("A : सात दिन बाद आना", "8 din baad aana", "value"),
        ("अमर : मैं परेशान हूँ ## बेला : ओह", "बेला परेशान है", "person"),
    ],
)
def test_what_a_hypothesis_changes_is_named(premise, hypothesis, changed):
    found = conflicts(parse_turns(premise), hypothesis)
    assert [n for n, x in found.items() if x and n.startswith("other_")] == (
        [f"other_{changed}"] if changed else []
    )


@pytest.mark.parametrize(("name", "learnt"), [("stack", False), ("best", True)])
def test_a_stack_learns_conflicts_or_what_they_supersede(
    public_data, tiny_nli, train, name, learnt
):
    model = train_entailment(train, model=name, settings={"source": tiny_nli, "script": "roman"})
    names = model.regression.weights.keys()
    assert names & CONFLICTS == (conflicts(parse_turns("A : x"), "x").keys() if learnt else set())
    assert ("new_number" in names) != learnt
