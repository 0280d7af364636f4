import csv
import io

from cscore.results.tables import as_csv, as_latex, as_markdown

ROWS = [{"name": "=1+1", "score": "50%"}, {"name": "a|b_c\n<i>", "note": r"\input{x}"}]


def test_a_spreadsheet_runs_no_cell():
    rows = list(csv.reader(io.StringIO(as_csv(ROWS).removeprefix("\ufeff"))))
    assert rows[:2] == [["name", "score", "note"], ["'=1+1", "50%", ""]]


def test_markdown_keeps_each_cell_in_its_place():
    assert as_markdown(ROWS).splitlines()[3] == r"| a\|b\_c \<i\> |  | \\input{x} |"


def test_latex_runs_no_command():
    assert as_latex(ROWS).splitlines()[4:6] == [
        r"=1+1 & 50\% &  \\",
        r"a\textbar{}b\_c \textless{}i\textgreater{} &  & \textbackslash{}input\{x\} \\",
    ]
