"""The numbers and times that Hinglish or English words name, so that two can be told apart."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cscore.text.matching import spelling

NUMBER = "number"
# Values are separated by commas, and the spellings of one by spaces.
_NUMBERS = (
    "1 ek one pehla pehli pahla pahli, 2 do two doosra doosri doosre second, "
    "3 teen three teesra teesri teesre third, 4 chaar four chautha chauthi chauthe fourth, "
    "5 paanch five paanchva paanchvaan paanchvi paanchvein fifth, "
    "6 chhe chhah cheh six chhatha sixth, 7 saat seven saatva saatvaan saatvi saatvein seventh, "
    "8 aath eight aathva aathvaan aathvi aathvein eighth, "
    "9 nau nine ninth, 10 das dus ten dasva dasvi tenth, 11 gyarah gyara eleven, "
    "12 barah twelve, 13 terah thirteen, 14 chaudah fourteen, 15 pandrah pandra fifteen, "
    "16 solah sixteen, 17 satrah seventeen, 18 atharah eighteen, 19 unnis nineteen, "
    "20 bees twenty, 25 pachees, 30 tees thirty, 40 chalees forty, 50 pachaas fifty, 60 sixty, "
    "70 sattar seventy, 80 assi eighty, 90 nabbe ninety, 100 sau hundred, 1000 hazaar thousand, "
    "100000 lakh lac, 1000000 million, 10000000 crore karod"
)
_TIMES = {
    "weekday": "monday somvar, tuesday mangalvar, wednesday budhvar, "
    "thursday guruvar veervar brihaspativar, friday shukravar, saturday shanivar, "
    "sunday ravivar itvar",
    "month": "january janvari janavri, february farvari faravri, march, april aprail, may, "
    "june jun, july julai, august agast, "
    "september sitambar, october aktubar, november navambar, december disambar",
    "day": "aaj today tonight, kal tomorrow yesterday, parson parso",
    "hour": "subah savere morning, dopahar dophar afternoon noon, shaam evening, raat night",
    "period": "agla agli agle next, pichhla pichhli pichhle pichla pichli pichle last",
    "order": "pehle pahle before, baad after",
}
_FACTORS = (100, 1000, 100_000, 1_000_000, 10_000_000)
_LONGEST_NUMBER = 15


class Value(NamedTuple):
    kind: str
    name: str


_VALUE_OF = {
    spelling(word): Value(kind, entry.split()[0])
    for kind, entries in (_TIMES | {NUMBER: _NUMBERS}).items()
    for entry in entries.split(",")
    for word in entry.split()
}


def values_of(words: Sequence[str]) -> dict[int, Value]:
    """Each value among the `senses` of a clause's words, by the position of its first word."""
    found: dict[int, Value] = {}
    start = end = -1
    for position, value in _named(words):
        if value.kind == NUMBER and position == end and int(value.name) in _FACTORS:
            value = Value(NUMBER, str(int(found[start].name) * int(value.name))[:_LONGEST_NUMBER])
        else:
            start = position
        found[start], end = value, position + 1 if value.kind == NUMBER else -1
    return found


def _named(words: Sequence[str]) -> Iterator[tuple[int, Value]]:
    for position, word in enumerate(words):
        if word.isdecimal():
            yield position, Value(NUMBER, str(int(word[:_LONGEST_NUMBER])))
        elif value := _VALUE_OF.get(spelling(word)):
            yield position, value
