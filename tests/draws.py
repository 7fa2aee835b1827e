"""Any row and any recipe, for the tests of both collators."""

from hypothesis import strategies as st

from mlm.masking import Recipe, collate

MASK, POOL = 103, range(5000, 6000)

recipes = st.builds(
    lambda rate, cuts, whole: Recipe(
        rate / 100, min(cuts) / 100, abs(cuts[0] - cuts[1]) / 100, 1 - max(cuts) / 100, whole
    ),
    st.integers(0, 100),
    st.tuples(st.integers(0, 100), st.integers(0, 100)),
    st.booleans(),
)
word_numbers = st.lists(st.integers(0, 8), max_size=30).map(lambda numbers: [None, *sorted(numbers), None, None])
seeds = st.integers(0, 2**32 - 1)


def draw_for(words, recipe, seed):
    return collate(range(1000, 1000 + len(words)), words, recipe, seed=seed, mask_id=MASK, replacements=POOL)
