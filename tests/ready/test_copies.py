from cscore import Sentence
from cscore.ready.copies import in_devanagari, typed


def test_names_and_hindi_words_are_respelt_in_devanagari_and_english_is_not():
    words, lang = ("Mumbai", "to", "ghar", "to", "Xyzzy"), ("other", "en", "hi", "hi", "other")
    sentence = Sentence("1", words, lang, ("PROPN", "ADP", "NOUN", "PART", "PROPN"))
    assert in_devanagari(sentence).tokens == ("मुंबई", "to", "घर", "तो", "Xyzzy")


def test_without_language_ids_a_word_is_hindi_where_it_is_commoner_there():
    sentence = Sentence("1", ("Modi", "ne", "the", "bank"), ner=("B-PER", "O", "O", "O"))
    copy = in_devanagari(sentence)
    assert (copy.tokens[:3], copy.ner) == (("मोदी", "ने", "the"), sentence.ner)


def test_typing_changes_only_indian_scripts():
    assert typed(Sentence("1", ("ओम", "Movie"))).tokens == ("om", "Movie")
