"""The closed classes of Hinglish that the conversation features need, in common spellings.

Look up the `senses` of a text's words in them, as some spellings also have other meanings.
"""

import regex

WORD = regex.compile(r"\w+(?:'\w+)?")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATION = word_set(
    "nahi nahin nahii nahee nhi nai nahe mat mana bina not no never nothing nobody without cannot "
    "don't dont doesn't doesnt didn't didnt can't cant won't wont isn't wasn't aren't hasn't "
    "haven't couldn't shouldn't wouldn't refused denied नहीं मत"
)
FIRST_PERSON = word_set(
    "main maine mainey mujhe mujhey mujhko mujhse mera meri mere merey hum ham humne humney "
    "humko hume humein hamein humara hamara humari hamari humare hamare hoon hun hu apun "
    "i i'm i'll i've i'd my we our मैं मैंने मुझे मेरा मेरी मेरे हम"
)
SECOND_PERSON = word_set(
    "tu tune tujhe tujhko tujhse tera teri tere tum tumne tumhe tumhein tumko tumse tumhara "
    "tumhaara tumhari tumhaari tumhare tumhaare aap aapne aapko aapse aapka aapki aapke ho "
    "you you're you'll you've your तू तुम तुमने तुम्हें आप आपने आपको"
)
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
