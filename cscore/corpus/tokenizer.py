"""Splitting raw social-media text into words."""

import regex

from cscore.corpus.records import Sentence
from cscore.files import numbered_lines

# \w holds combining marks and the zero-width joiners, so Devanagari words stay whole.
_TOKEN = regex.compile(
    r"""
      (?i: https?:// | www\. | pic\.twitter\.com/ ) \S* [^\s.,;:!?।'"”’)\]>]     # link
    | [\w.+-]{1,64} @ [\w-]+ (?: \. [\w-]+ )+                                   # e-mail address
    | (?= [\#*0-9] \uFE0F? \u20E3 ) \X                                          # keycap emoji
    | [@\#] \w+                                                                 # mention, hashtag
    | (?: [:;=] ['-]? (?: \)+ | \(+ | [DPpO/|*] ) | <3 ) (?! \w )               # emoticon
    | \d+ (?: [.,:/] \d+ )+ \w*                                                 # 1,500  10:30pm
    | (?: \p{Lu} \. ){2,}                                                       # U.P.
    | \w+ (?: ['’-] \w+ )*                                                      # word
    | [.!?]+                                                                    # ...  ?!
    | \p{RI}{2} (?= \p{RI} )                # flag: \X would count all the flags before it
    | (?= [^\s\p{Cf}\p{Cc}] ) \X                                                # emoji, sign
    """,
    regex.VERBOSE,
)


def tokenize(text: str) -> list[str]:
    """The words of a text. Mentions, hashtags, links, emoji and Devanagari words stay whole."""
    return [token for chunk in text.split() for token in _TOKEN.findall(chunk)]


def sentences_of(text: str) -> list[Sentence]:
    """One sentence for each line that has a word, with the line's number as its id."""
    lines = ((number, tokenize(line)) for number, line in numbered_lines(text))
    return [Sentence(str(number), tuple(tokens)) for number, tokens in lines if tokens]
