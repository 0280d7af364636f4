import pytest

from cscore.results.display import with_interval


@pytest.mark.parametrize(
    ("value", "interval", "shown"),
    [
        (0.02, (-0.003, 0.045), "+2.0 (-0.3, +4.5)"),
        (0.0, (0.0, 0.0), "+0.0 (+0.0, +0.0)"),
        (-0.0002, (-0.0004, -0.0001), "-0.02 (-0.04, -0.01)"),
        (0.0012, (0.0003, 0.0021), "+0.12 (+0.03, +0.21)"),
        (-0.00026, (-0.0005, -0.00003), "-0.026 (-0.050, -0.003)"),
    ],
)
def test_a_difference_shows_on_which_side_of_zero_it_ends(value, interval, shown):
    assert with_interval({"f1": value, "f1_ci": interval}, "f1", signed=True) == shown
