"""What the usual labels mean: those of Universal Dependencies and the catalogue's corpora."""

_MEANINGS = {
    "lang": "en English; hi Hindi; es Spanish; bn Bengali; te Telugu; tr Turkish; de German; "
    "ar Arabic; fr French; other no language of its own, such as a name, a number or a sign",
    "pos": "ADJ adjective; ADP preposition or postposition; ADV adverb; AUX auxiliary verb; "
    "CCONJ coordinating conjunction; CONJ conjunction; DET determiner; INTJ interjection; "
    "NOUN noun; NUM numeral; PART particle; PART_NEG negation; PRON pronoun; PRON_WH question "
    "word; PROPN proper noun; PUNCT punctuation; SCONJ subordinating conjunction; SYM symbol; "
    "VERB verb; X anything else; G_N noun; G_V verb; G_J adjective; G_R adverb; G_PRP pronoun; "
    "G_PRT particle; G_SYM quantifier; G_X anything else; PSP preposition or postposition; "
    "DT demonstrative; CC conjunction; E emoticon; U link; @ mention; # hashtag; $ numeral",
    "ner": "O no entity; PER person; LOC place; ORG organisation; GROUP group; PROD product; "
    "TITLE title of a work; EVENT event; TIME time; COMP company; OTHER other entity",
}
_GLOSSARY = {
    (layer, label): text
    for layer, entries in _MEANINGS.items()
    for label, _, text in (entry.partition(" ") for entry in entries.split("; "))
}
_PARTS = {"B-": "first word", "I-": "further word"}


def meaning(layer: str, label: str) -> str:
    """Empty for a label that is not known."""
    if layer == "ner" and label[:2] in _PARTS:
        return f"{_GLOSSARY.get((layer, label[2:]), label[2:])}, {_PARTS[label[:2]]}"
    return _GLOSSARY.get((layer, label), "")
