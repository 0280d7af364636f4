"""Raw comments in Roman letters, cut into parts for learning, choosing and testing."""

import csv
import io
import zlib
from typing import Literal

from cscore.catalogue.download import Downloads
from cscore.catalogue.sources import pinned
from cscore.data.records import Sentence
from cscore.files import read_text

Part = Literal["train", "dev", "test"]
_DRAVIDIAN = "bharathichezhiyan/DravidianCodeMix-Dataset"
# The repository, the file, its delimiter, and the columns of the text and of its label.
_FILES = {
    "hi": ("kmi-linguistics/trac-1", "*/agr_hi_train.csv", ",", 1, 2),
    "kn": (_DRAVIDIAN, "*/kannada_offensive.csv", ",", 1, 0),
    "ml": (_DRAVIDIAN, "*/mal_full_offensive_dev.csv", "\t", 0, 1),
    "ta": (_DRAVIDIAN, "*/Tamil_first_ready_for_sentiment.csv", "\t", 1, 0),
    "ur": ("Smat26/Roman-Urdu-Dataset", "*", ",", 0, 1),
}
_PARTS = ["test"] * 2 + ["dev"] + ["train"] * 7


def comments(code: str, part: Part) -> list[Sentence]:
    """A comment's id is its row. Its letters decide its part, so copies stay together."""
    repo, pattern, delimiter, text, label = _FILES[code]
    found = []
    for number, row in enumerate(rows(repo, pattern, delimiter), start=1):
        if len(row) > max(text, label):
            letters = "".join(filter(str.isalpha, row[text].lower()))
            if _PARTS[zlib.crc32(letters.encode()) % len(_PARTS)] == part:
                found.append(Sentence.of_text(str(number), row[text], row[label].strip()))
    return found


def rows(repo: str, pattern: str, delimiter: str = ",") -> list[list[str]]:
    """The rows of one pinned file."""
    [file] = pinned(repo, pattern)
    text = io.StringIO(read_text(Downloads.of_workspace().fetch(file)), newline="")
    if delimiter == ",":
        return list(csv.reader(text))
    return list(csv.reader(text, delimiter=delimiter, quoting=csv.QUOTE_NONE))
