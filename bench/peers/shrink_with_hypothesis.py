"""The shrinking challenges for Hypothesis, as problems/challenges.c has them.

Takes CHALLENGE SEED. Prints whether it found a failure, whether it ended at the minimum, the runs
from the first failure until the minimum was first reached, and all the runs after that failure.
"""

import sys

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis import strategies as st

INT_MIN, INT_MAX = -(2**31), 2**31 - 1
INTS = st.integers(INT_MIN, INT_MAX)
POSITIVE = st.integers(1, INT_MAX)


def lists(items, least=0):
    return st.lists(items, min_size=least, max_size=100)


def wrapping_sum(items):
    return (sum(items) + 2**15) % 2**16 - 2**15


def divides_by_zero(tree):
    def has_zero_divisor(node):
        return isinstance(node, tuple) and (
            (node[0] == "/" and node[2] == 0) or any(map(has_zero_divisor, node[1:]))
        )

    def evaluate(node):
        if not isinstance(node, tuple):
            return node
        left, right = map(evaluate, node[1:])
        return left + right if node[0] == "+" else int(left / right)

    hypothesis.assume(not has_zero_divisor(tree))
    try:
        evaluate(tree)
    except ZeroDivisionError:
        return True
    return False


def is_coupled(xs):
    hypothesis.assume(all(x < len(xs) for x in xs))
    return any(x != i and xs[x] == i for i, x in enumerate(xs))


@st.composite
def heaps(draw, least, size):
    if size == 0 or draw(st.integers(0, 5)) == 0:
        return None
    key = draw(st.integers(least, INT_MAX))
    return key, draw(heaps(key, size // 2)), draw(heaps(key, size // 2))


def merge(a, b):
    if a is None or b is None:
        return a or b
    return (a[0], merge(a[2], b), a[1]) if a[0] <= b[0] else merge(b, a)


def flatten(heap):
    return [] if heap is None else [heap[0]] + flatten(heap[2]) + flatten(heap[1])


def is_sorted_wrongly(heap):
    keys = [] if heap is None else [heap[0]] + flatten(merge(heap[1], heap[2]))
    return keys != sorted(keys)


def difference(least, most, simplest):
    return (
        st.tuples(POSITIVE, POSITIVE),
        lambda pair: pair[0] >= 10 and least <= abs(pair[0] - pair[1]) <= most,
        (10, simplest).__eq__,
    )


SMALL_SUMS = st.lists(st.integers(-(2**15), 2**15 - 1), max_size=10).filter(
    lambda part: wrapping_sum(part) < 256
)
EXPRESSIONS = st.deferred(
    lambda: st.one_of(INTS, *(st.tuples(st.just(sign), EXPRESSIONS, EXPRESSIONS) for sign in "+/"))
)

# Of each: its inputs, whether one fails, and whether that is the minimum.
CHALLENGES = {
    "reverse": (lists(INTS), lambda xs: xs != xs[::-1], [0, 1].__eq__),
    "bound5": (
        st.tuples(*[SMALL_SUMS] * 5),
        lambda parts: wrapping_sum(sum(parts, [])) >= 1280,
        lambda parts: sorted(filter(None, parts)) == [[-32768], [-1]],
    ),
    "large_union": (
        lists(lists(INTS)),
        lambda rows: len(set(sum(rows, []))) >= 5,
        [[0, 1, -1, 2, -2]].__eq__,
    ),
    "calculator": (EXPRESSIONS, divides_by_zero, lambda tree: tree == ("/", 0, ("+", 0, 0))),
    "length_list": (
        st.integers(1, 100).flatmap(lambda n: st.lists(st.integers(0, 1000), min_size=n, max_size=n)),
        lambda xs: max(xs) >= 900,
        [900].__eq__,
    ),
    "difference_zero": difference(0, 0, 10),
    "difference_small": difference(1, 4, 6),
    "difference_one": difference(1, 1, 9),
    "coupling": (lists(st.integers(0, 10)), is_coupled, [1, 0].__eq__),
    "deletion": (
        lists(INTS, 1).flatmap(lambda xs: st.tuples(st.just(xs), st.integers(0, len(xs) - 1))),
        lambda case: case[0].count(case[0][case[1]]) > 1,
        ([0, 0], 0).__eq__,
    ),
    "distinct": (lists(INTS), lambda xs: len(set(xs)) >= 3, [0, 1, -1].__eq__),
    "nested_lists": (lists(lists(st.just(0))), lambda rows: sum(map(len, rows)) > 10, [[0] * 11].__eq__),
    "binheap": (
        st.integers(0, 20).flatmap(lambda size: heaps(INT_MIN, size)),
        is_sorted_wrongly,
        lambda heap: sorted(flatten(heap)) == [0, 0, 0, 1],
    ),
}


def main(name, seed):
    inputs, fails, is_minimum = CHALLENGES[name]
    runs = []  # of each: None if it held, and otherwise whether it was the minimum

    @hypothesis.seed(int(seed))
    @hypothesis.settings(
        max_examples=10_000,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(inputs)
    def run(value):
        runs.append(None)
        if fails(value):
            runs[-1] = is_minimum(value)
            raise AssertionError

    try:
        run()
    except AssertionError:
        first = next(i for i, outcome in enumerate(runs) if outcome is not None)
        reached = runs.index(True) - first if runs[-1] else 0
        print(1, int(runs[-1]), reached, len(runs) - 1 - first, sep="\n")
    else:
        print(0, 0, 0, 0, sep="\n")


main(*sys.argv[1:])
