import csv
import io
import re

from cscore.results.display import percent
from cscore.results.tables import as_csv, as_latex, as_markdown, cells_of

ROWS = [{"name": "=1+1", "score": "50%"}, {"name": "a|b_c\n<i>", "note": r"\input{x}"}]


def test_a_spreadsheet_runs_no_cell():
    rows = list(csv.reader(io.StringIO(as_csv(ROWS).removeprefix("\ufeff"))))
    assert rows[:2] == [["name", "score", "note"], ["'=1+1", "50%", ""]]


def test_markdown_keeps_each_cell_in_its_place():
    assert as_markdown(ROWS).splitlines()[3] == r"| a\|b\_c \<i\> |  | \\input{x} |"


def test_latex_runs_no_command():
    assert as_latex(ROWS).splitlines()[7:9] == [
        r"=1+1 & 50\% &  \\",
        r"a\textbar{}b\_c \textless{}i\textgreater{} &  & \textbackslash{}input\{x\} \\",
    ]


def figure(value, *interval):
    return percent({"n": 1, "f1": value, "f1_ci": [*interval] or None}, "f1", signed=True)


FIGURES = [
    {"label": "010", "n": 1200, "F1": figure(0.1, 0.05, 0.15)},
    {"label": "9", "n": 30, "F1": figure(-0.09, -0.2, 0.01)},
    {"label": "NA", "F1": figure(0.1)},
    {"label": "-1", "n": 4, "F1": "not run"},
]


def test_csv_has_bare_numbers_and_the_ends_of_intervals():
    assert as_csv(FIGURES).splitlines()[:4] == [
        '\ufefflabel,n,F1,"F1, low","F1, high"',
        "010,1200,10.0,5.0,15.0",
        "9,30,-9.0,-20.0,1.0",
        "NA,,10.0,,",
    ]


def test_a_difference_that_rounds_to_nothing_has_no_minus():
    assert cells_of([{"F1": figure(-0.0001, -0.01, 0.01)}])[1] == ["+0.0 (-1.0, +1.0)"]


def test_csv_keeps_a_small_number():
    assert as_csv([{"learning_rate": 0.00003}]).split()[1] == "3e-05"


def test_a_long_latex_table_goes_on_under_the_same_header():
    text = as_latex([{"row": number} for number in range(40)], "All rows")
    assert text.count("\nrow \\\\") == text.count(r"\caption{All rows}") == 2
    assert re.findall(r"(?m)^\d+", text) == [*map(str, range(40))]
