"""The stage `usual_spellings`: how people in India type the words that the transliterator spells
otherwise. Its sources are word lists and tweets, many from Pakistan, where बहुत is `bohat`."""

from collections import Counter, defaultdict

import wordfreq

from cscore.catalogue.download import Downloads
from cscore.files import write_json
from cscore.models.frozen.respelling import Respeller
from cscore.ready.corpora import Corpora
from cscore.ready.transliteration import USUAL_SPELLINGS
from cscore.text.romanisation import spellings
from cscore.text.transliteration import shipped_transliterator

_CORPORA = ("TRAC-1", "enhi_top")
_COMMON_ENGLISH = 5000
# A spelling needs this many uses, and this many times the uses of the transliterator's.
_FEWEST_USES, _LEAD = 4, 4
# By the rules of spelling. This leaves out abbreviations, and words that were misread.
_LEAST_PROBABILITY = 0.05


def main() -> None:
    corpora, model = Corpora(Downloads.of_workspace()), shipped_transliterator()
    text = [sentence.tokens for name in _CORPORA for sentence in corpora.whole(name)]
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for typed, native in zip(text, Respeller.new()(text), strict=True):
        for spelling, word in zip(typed, native, strict=True):
            if spelling.isascii() and spelling.isalpha() and word in model.tables["words"]:
                uses[word][spelling.lower()] += 1
    # A spelling such as `the` or `party` is mostly taken for English, so all its uses count.
    english = set(wordfreq.top_n_list("en", _COMMON_ENGLISH))
    as_english = Counter(word.lower() for words in text for word in words if word in english)
    usual = {}
    for word, counts in sorted(uses.items()):
        [(spelling, count)] = counts.most_common(1)
        is_in_full = spellings(word).get(spelling, 0) >= _LEAST_PROBABILITY
        rival = model.to_roman(word)
        if is_in_full and count >= max(_FEWEST_USES, _LEAD * (counts[rival] + as_english[rival])):
            usual[word] = spelling
    write_json(USUAL_SPELLINGS, usual)


if __name__ == "__main__":
    main()
