from itertools import product
from math import prod
from pathlib import Path

import pytest

import cscore
from cscore import InputError, Sentence
from cscore.cli.options import identified
from cscore.models.frequency import FrequencySettings, FrequencyTagger, _posteriors

SWAHILI = "mimi nina kazi nyingi leo lakini kesho tutaenda sokoni kununua chakula na matunda. "


def trained(pair, sentences=(), **text):
    return FrequencyTagger.train(sentences, FrequencySettings(pair=pair, text=text))


def test_hindi_is_known_in_both_scripts_with_no_labels():
    words = cscore.tokenize("kal meeting है but mujhe nhi pata , @asha 10 😅")
    ids = "hi en hi en hi hi hi other other other other"
    assert trained("en-hi").tag([words]) == [ids.split()]


def test_a_corpus_gets_ids_by_naming_its_pair_and_keeps_those_that_it_has(capsys):
    own = Sentence("2", ("ja",), ("xx",))
    bare = Sentence.of_text("1", "Yarın sınavım var aber ich habe nichts gelernt.")
    first, second = identified([bare, own], Path("tr-de"), "auto")
    assert first.lang == ("tr",) * 3 + ("de",) * 5 + ("other",)
    assert second == own
    assert "word lists of de-tr" in capsys.readouterr().err


def test_a_language_with_no_list_is_learnt_from_raw_text(file):
    model = trained("sw-en", sw=str(file(SWAHILI * 10, "sw.txt")))
    words = ["kesho", "tutanunua", "the", "tickets"]
    assert model.tag([words]) == [["sw", "sw", "en", "en"]]


def test_the_share_of_each_language_is_estimated_from_the_text(file):
    text = {"sw": str(file("ba na " * 50, "sw.txt")), "yo": str(file("ko na " * 50, "yo.txt"))}
    for usual, rare, code in (("ba", "ko", "sw"), ("ko", "ba", "yo")):
        sentences = [Sentence("1", (usual,) * 9 + (rare,))] * 100
        model = trained("sw-yo", sentences, **text)
        assert max(model.share, 1 - model.share) == pytest.approx(0.9, abs=0.01)
        assert model.tag([["na"]]) == [[code]]


def test_what_is_missing_is_named(file):
    with pytest.raises(InputError, match=r"no word list for 'mr'.*--text mr=TEXT"):
        trained("mr-sw")
    with pytest.raises(InputError, match="has 2 words"):
        trained("sw-en", sw=str(file("habari gani", "sw.txt")))
    with pytest.raises(InputError, match="text for yo"):
        trained("sw-en", yo="yo.txt")


def test_the_chances_are_those_of_summing_over_every_path():
    ratios, share, stay = [3, 0.2, 1, 40], 0.3, 0.6
    shares = {True: share, False: 1 - share}
    paths = {
        path: shares[path[0]]
        * prod(ratio for ratio, first in zip(ratios, path, strict=True) if first)
        * prod(stay * (path[i - 1] == path[i]) + (1 - stay) * shares[path[i]] for i in (1, 2, 3))
        for path in product((True, False), repeat=4)
    }
    wanted = [
        sum(p for path, p in paths.items() if path[i]) / sum(paths.values()) for i in range(4)
    ]
    assert _posteriors(ratios, share, stay) == pytest.approx(wanted)
