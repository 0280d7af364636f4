"""The work on one pair grows in step with its length."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cscore import Pair, train_entailment
from cscore.text.speakers import mentions, restated_turns
from cscore.text.turns import Turn


def lines_run(work):
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("speakers", [2, 1000])
def test_ten_times_the_turns_take_ten_times_the_steps(pairs, speakers):
    model = train_entailment(pairs[:40])

    def steps(turns):
        premise = "\n".join(f"S{n % speakers}x: ok" for n in range(turns))
        return lines_run(lambda: model.predict([Pair("1", premise, "S1x ne ok kaha")]))

    assert steps(1000) < 11 * steps(100)


@given(st.lists(st.sampled_from(["A", "a", "B", "C", ""]), max_size=9))
def test_the_listener_is_the_nearest_other_speaker(names):
    def listener(i):
        others = [
            (abs(j - i), j) for j, n in enumerate(names) if n and n.upper() != names[i].upper()
        ]
        return names[min(others)[1]] if others else "tum"

    told = restated_turns([Turn(name, "tum") for name in names])
    assert [turn.text for turn in told] == [*map(listener, range(len(names)))]


def test_the_longest_name_is_found_among_many_that_start_alike():
    keys = ["man", "strasse", *(f"man {n}" for n in range(500))]
    found = mentions("MAN-12, man 500, woman 3, man, 4 aur Straße", keys)
    assert found == ["man 12", "man", "man", "strasse"]
