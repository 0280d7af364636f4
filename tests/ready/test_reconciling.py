from cscore import Sentence, train_tagger
from cscore.ready import reconciling as to


def tagged(text, layer="pos"):
    tokens, tags = zip(*(word.rsplit("/", 1) for word in text.split()), strict=True)
    return Sentence("1", tokens, **{layer: tags})


def test_split_words_are_joined_as_the_tokenizer_leaves_them():
    split = tagged("I/PRON do/AUX n't/PART ver+/VERB +lo/PRON de+/ADP +el/DET C++/PROPN")
    assert to.joined(split) == tagged("I/PRON don't/AUX verlo/VERB del/ADP C++/PROPN")


def test_clinging_punctuation_leaves_its_entity():
    glued = tagged('"Asha/B-PER Rao,/I-PER Pune./B-LOC', "ner")
    assert to.split(glued) == tagged('"/O Asha/B-PER Rao/I-PER ,/O Pune/B-LOC ./O', "ner")


def test_entities_are_people_places_and_organisations():
    given = tagged("Los/B-GROUP Lobos/I-GROUP hoy/B-TIME", "ner")
    assert to.with_common_entities(given).ner == ("B-ORG", "I-ORG", "O")


def test_miami_gets_the_tags_of_the_second_version_of_ud():
    given = tagged("my/DET casa/NOUN es/VERB y/CONJ come/VERB")
    assert to.miami_in_ud_tags(given).pos == ("PRON", "NOUN", "AUX", "CCONJ", "VERB")


def test_a_teacher_chooses_among_the_tags_that_a_coarse_one_stands_for():
    fine = tagged("wo/PRON gaya/VERB hai/AUX !/PUNCT")
    teacher = train_tagger([fine] * 200, task="pos")
    coarse = tagged("wo/G_PRP gaya/G_V hai/G_V !/G_X")
    wrong = tagged("wo/G_V gaya/G_N hai/G_N !/G_X")
    assert to.in_ud_tags([coarse, wrong], to.ICON_TAGS, teacher) == [fine]
