"""The benchmarks for Hypothesis. They call the C code that Quench's do.

version                     prints Hypothesis's
speed CASES                 prints the seconds for a case
search PROBLEM STEPS SEED   prints the utility of each step
"""

import ctypes
import string
import sys
import time

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis import strategies as st

C = ctypes.CDLL("./libsubjects.so")
C.shifted_rastrigin.restype = ctypes.c_double
FIRST_ITEM, MEDIAN_OF_THREE = 0, 2


def array(items, kind=ctypes.c_int):
    return (kind * len(items))(*items), ctypes.c_size_t(len(items))


def lists(item, least, most):
    return st.lists(item, min_size=least, max_size=most)


def eccentricity(edges):
    ends, _ = array([end for edge in edges for end in edge])
    return C.eccentricity(ends, ctypes.c_size_t(len(edges)))


def height_and_size(tree):
    if tree is None:
        return 0, 0
    (left, left_size), (right, right_size) = map(height_and_size, tree)
    return 1 + max(left, right), 1 + left_size + right_size


def imbalance(tree):
    if tree is None or height_and_size(tree)[1] > 50:
        return 0
    return abs(height_and_size(tree[0])[0] - height_and_size(tree[1])[0])


BYTES_64 = lists(st.integers(0, 255), 64, 64)
PROBLEMS = {
    "isort-64": (BYTES_64, lambda xs: C.inversions(*array(xs))),
    "qsort-64": (BYTES_64, lambda xs: C.quicksort_cost(*array(xs), FIRST_ITEM)),
    "qsort-1000": (
        lists(st.integers(-(10**9), 10**9), 0, 1000),
        lambda xs: C.quicksort_cost(*array(xs), FIRST_ITEM),
    ),
    "median3-64": (BYTES_64, lambda xs: C.quicksort_cost(*array(xs), MEDIAN_OF_THREE)),
    "hash-64": (
        lists(st.text(string.ascii_lowercase, min_size=1, max_size=8), 64, 64),
        lambda keys: C.chain_collisions(*array([key.encode() for key in keys], ctypes.c_char_p)),
    ),
    "bst-100": (lists(st.integers(0, 9999), 0, 100), lambda xs: C.search_tree_height(*array(xs))),
    "path-200": (lists(st.integers(0, 3), 0, 200), lambda xs: C.path_end(*array(xs))),
    "graph-42": (lists(st.tuples(st.integers(0, 41), st.integers(0, 41)), 0, 200), eccentricity),
    "prefix-32": (
        st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=32),
        lambda text: C.lowercase_prefix(text.encode()),
    ),
    "tree-50": (st.recursive(st.none(), lambda sub: st.tuples(sub, sub), max_leaves=101), imbalance),
    "rastrigin-10": (
        lists(st.floats(-5.12, 5.12), 10, 10),
        lambda point: C.shifted_rastrigin(*array(point, ctypes.c_double)),
    ),
}


def search(inputs, utility, steps, seed, sign=1):
    """The utility of each step. If Hypothesis stops early, the last one fills the rest."""
    utilities = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=steps,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.target],
        suppress_health_check=list(HealthCheck),
    )
    @hypothesis.given(inputs)
    def run(value):
        utilities.append(utility(value))
        hypothesis.target(float(sign * utilities[-1]))

    run()
    return len(utilities), (utilities + utilities[-1:] * steps)[:steps]


def main(command, *arguments):
    if command == "version":
        print(hypothesis.__version__)
    elif command == "speed":
        start = time.perf_counter()
        cases, _ = search(BYTES_64, sum, int(arguments[0]), 1)
        print((time.perf_counter() - start) / cases)
    else:
        name, steps, seed = arguments
        sign = -1 if name == "rastrigin-10" else 1
        print(*search(*PROBLEMS[name], int(steps), int(seed), sign)[1], sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
