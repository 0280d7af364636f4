import pytest
from hypothesis import given
from hypothesis import strategies as st

from cscore import InputError, Sentence
from cscore.data.duplicates import duplicate_groups, without_duplicates
from cscore.data.splits import make_folds


def of(*texts):
    return [Sentence(str(i), tuple(text.split())) for i, text in enumerate(texts)]


def test_near_duplicates_ignore_case_signs_and_a_retweet_prefix():
    groups = duplicate_groups(
        of(
            "aaj ka match dekh ke maza aa gaya #win",
            "RT @ asha : Aaj ka MATCH dekh ke , maza aa gaya # win",
            "aaj ka match dekh ke neend aa gayi yaar",
            "ok bye",
            "OK bye !",
        )
    )
    assert groups[0] == groups[1] != groups[2]
    assert groups[3] == groups[4] not in groups[:3]


def test_three_of_five_shared_grams_is_a_duplicate_and_two_is_not():
    three, two = of("a b c d e f g x y", "a b c d e f x y z")
    assert without_duplicates([three, two], of=of("a b c d e f g h i")) == [two]


@given(st.lists(st.integers(0, 40), min_size=30).filter(lambda groups: len(set(groups)) > 5))
def test_every_item_is_tested_once_and_no_group_is_split(groups):
    folds = make_folds(groups, 5)
    assert sorted(i for fold in folds for i in fold.test) == list(range(len(groups)))
    for fold in folds:
        assert sorted(fold.train + fold.dev + fold.test) == list(range(len(groups)))
        parts = [{groups[i] for i in part} for part in (fold.train, fold.dev, fold.test)]
        assert sum(map(len, parts)) == len(set(groups))


def test_sizes_are_even_and_dev_is_a_tenth_of_the_training_part():
    sizes = {(len(f.train), len(f.dev), len(f.test)) for f in make_folds(range(100), 5)}
    assert sizes == {(72, 8, 20)}


def test_too_few_groups_are_refused():
    with pytest.raises(InputError, match="cannot fill 5 folds"):
        make_folds("aabbcc", 5)


@given(st.lists(st.lists(st.sampled_from("ab"), min_size=5, max_size=12), min_size=2, max_size=12))
def test_the_search_finds_what_comparing_every_pair_finds(rows):
    grams = [{tuple(row[i : i + 5]) for i in range(len(row) - 4)} for row in rows]

    def near(i, j):
        return 5 * len(grams[i] & grams[j]) >= 3 * min(len(grams[i]), len(grams[j]))

    sentences, half = of(*map(" ".join, rows)), len(rows) // 2
    kept = [
        sentences[i] for i in range(half) if not any(near(i, j) for j in range(half, len(rows)))
    ]
    assert without_duplicates(sentences[:half], of=sentences[half:]) == kept
    groups = duplicate_groups(sentences)
    assert all(groups[i] == groups[j] for i in range(len(rows)) for j in range(i) if near(i, j))


def test_thousands_of_posts_from_one_template_are_one_group():
    posts = of(*(f"vote for us in this big contest today number{i}" for i in range(6000)))
    assert len(set(duplicate_groups(posts))) == 1


def posts_with_a_footer():
    footer = "sent from my new phone"
    posts = [" ".join(f"w{i}x{j}" for j in range(8)) for i in range(200)]
    return of(footer, *(f"{post} {footer}" for post in posts[:100]), *posts[100:])


def test_a_footer_does_not_tie_different_sentences_to_one_fold():
    folds = make_folds(duplicate_groups(posts_with_a_footer()), 5)
    assert sorted(len(fold.test) for fold in folds) == [40, 40, 40, 40, 41]


def test_a_footer_among_the_test_sentences_clears_only_its_own_copies():
    footer, *posts = posts_with_a_footer()
    assert without_duplicates([footer, *posts], of=[footer, posts[0]]) == posts[1:]


def test_a_sentence_that_few_others_quote_is_their_duplicate():
    footer, *posts = posts_with_a_footer()
    assert without_duplicates(posts[97:], of=[footer]) == posts[100:]
