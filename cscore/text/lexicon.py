"""The closed classes of Hinglish that the conversation features need, in common spellings.

Look up the `senses` of a text's words in them, as some spellings also have other meanings.
"""

import regex

WORD = regex.compile(r"\w+(?:'\w+)?")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _forms(table: dict[str, str]) -> dict[str, str]:
    return {word: form for form, words in table.items() for word in words.split()}


NEGATION = word_set(
    "nahi nahin nahii nahee nhi nai nahe mat mana bina not no never nothing nobody without cannot "
    "don't dont doesn't doesnt didn't didnt can't cant won't wont isn't wasn't aren't hasn't "
    "haven't couldn't shouldn't wouldn't refused denied नहीं मत"
)
# Each pronoun, and what is said with a name in its place.
SPEAKER_FORMS = _forms(
    {
        "{}": "main hum ham apun i",
        "{} ne": "maine mainey humne humney",
        "{} ko": "mujhe mujhey mujhko humko hume humein hamein",
        "{} se": "mujhse humse",
        "{} ka": "mera humara hamara",
        "{} ki": "meri humari hamari",
        "{} ke": "mere merey humare hamare",
        "{}'s": "my",
        "{} is": "i'm",
        "{} will": "i'll",
        "{} has": "i've",
    }
)
LISTENER_FORMS = _forms(
    {
        "{}": "tu tum aap you",
        "{} ne": "tune tumne aapne",
        "{} ko": "tujhe tujhko tumhe tumhein tumko aapko",
        "{} se": "tujhse tumse aapse",
        "{} ka": "tera tumhara tumhaara aapka",
        "{} ki": "teri tumhari tumhaari aapki",
        "{} ke": "tere tumhare tumhaare aapke",
        "{}'s": "your",
        "{} is": "you're",
        "{} will": "you'll",
        "{} has": "you've",
    }
)
THIRD_PERSON_VERBS = _forms({"hai": "hoon hun hu", "is": "am"})
# Stored models learnt their weights without `humse`.
FIRST_PERSON = frozenset(SPEAKER_FORMS.keys() - {"humse"}) | word_set(
    "hoon hun hu i'd we our मैं मैंने मुझे मेरा मेरी मेरे हम"
)
SECOND_PERSON = frozenset(LISTENER_FORMS) | word_set("ho तू तुम तुमने तुम्हें आप आपने आपको")
ASKING = word_set("pooch poocha poochha puch pucha puchha poochta poochti asks asked asking पूछा")
REPORTING = ASKING | word_set(
    "kaha kahaa keh kah kehta kehti kehte kahta kahti bol bola boli bolta bolti bata bataa bataya "
    "batata batati lagta said says told tells telling thinks कहा बोला बताया"
)
WANTING = word_set("chahta chahti chahte chaahta chaahti chahata chahati want wants wanted pasand")
NUMBERS = word_set(
    "teen char chaar paanch panch saat aath nau das dus bees sau hazaar hazar lakh crore "
    "two three four five six seven eight nine ten hundred thousand"
)
FUNCTION_WORDS = (
    word_set(
        "hai hain he h tha thi the they thay ka ki ke ko se ne me mein pe par aur ya bhi hi toh to "
        "ye yeh wo woh vo us is uska uski uske usne use usko unka unki unke apna apni apne ek na "
        "raha rahi rahe rha rhi kar karta karti karte karna karne kiya gaya gayi gaye hua hui liye "
        "kya a an are was were be of in on at for and that this it has have had his her she "
        "है हैं था थी थे का की के को से ने में पर और भी तो"
    )
    | NEGATION
    | FIRST_PERSON
    | SECOND_PERSON
    | REPORTING
    | WANTING
)
