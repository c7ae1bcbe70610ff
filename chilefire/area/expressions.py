"""Arithmetic expression trees, which both kinds of genetic programming grow and evaluate.

A tree is a row of codes in prefix order: 0 and up name an input column, and the four below are operators.
`x0 * (x1 - x2)` is `[MULTIPLY, 0, SUBTRACT, 1, 2]`. Whatever follows a complete tree in its row is ignored.
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from chilefire.area.rule import within
from chilefire.core.arrays import Floats, Ints
from chilefire.core.compiled import compiled

ADD, SUBTRACT, MULTIPLY, DIVIDE = -1, -2, -3, -4
OPERATORS = 4
MAX_NODES = 100_000
_BLOCK = 512  # rows evaluated at a time, so that the operands stay in the processor's cache
_SIGNS = {ADD: ("+", 1), SUBTRACT: ("-", 1), MULTIPLY: ("*", 2), DIVIDE: ("/", 2)}


@compiled
def pick(rng: Generator, count: int) -> int:
    return int(rng.random() * count)


@compiled
def subtree_end(tree: Ints, start: int) -> int:
    """The position just after the subtree that begins at `start`."""
    missing = 1
    while missing:
        missing += 1 if tree[start] < 0 else -1
        start += 1
    return start


@compiled
def grow(rng: Generator, tree: Ints, inputs: int, depth: int, full: bool) -> None:
    """Write a random tree by Koza's full or grow method. The root is at depth 0, and is an operator."""
    waiting = np.zeros(depth + 2, np.int64)  # the depths of the nodes still to be written
    count, at = 1, 0
    while count:
        count -= 1
        level = waiting[count]
        if level < depth and (full or level == 0 or pick(rng, OPERATORS + inputs) < OPERATORS):
            tree[at] = -1 - pick(rng, OPERATORS)
            waiting[count] = waiting[count + 1] = level + 1
            count += 2
        else:
            tree[at] = pick(rng, inputs)
        at += 1


@compiled
def _ramp(rng: Generator, trees: Ints, inputs: int, depth: int) -> None:
    for at in range(len(trees)):
        grow(rng, trees[at], inputs, depth - at // 2 % max(depth - 1, 1), at % 2 == 0)


def full_size(depth: int) -> int:
    return int(2 ** (depth + 1) - 1)


def ramped_half_and_half(rng: Generator, count: int, inputs: int, depth: int, width: int = 0) -> Ints:
    """Random trees, as many of each depth from 2 to `depth`, half of them full (Koza, 1992)."""
    trees = np.zeros((count, max(width, full_size(depth))), np.int64)
    _ramp(rng, trees, inputs, depth)
    return trees


@compiled
def _apply(operator: int, left: Floats, right: Floats, out: Floats, rows: int) -> None:
    if operator == ADD:
        for row in range(rows):
            out[row] = left[row] + right[row]
    elif operator == SUBTRACT:
        for row in range(rows):
            out[row] = left[row] - right[row]
    elif operator == MULTIPLY:
        for row in range(rows):
            out[row] = left[row] * right[row]
    else:
        for row in range(rows):
            quotient = left[row] / right[row]
            out[row] = quotient if right[row] != 0 else 1.0


@compiled
def _evaluate(trees: Ints, columns: Floats, work: Floats, stack: Ints, out: Floats) -> None:
    """`work` holds a block of the inputs, and then two rows for each level of the stack.

    A result goes to whichever of its level's two rows is not an operand, or the loops would not be vectorised.
    """
    inputs, total = columns.shape
    for first in range(0, total, _BLOCK):
        rows = min(_BLOCK, total - first)
        for column in range(inputs):
            for row in range(rows):
                work[column, row] = columns[column, first + row]
        for number in range(len(trees)):
            tree, top = trees[number], -1
            for at in range(subtree_end(tree, 0) - 1, -1, -1):
                if tree[at] >= 0:
                    top += 1
                    stack[top] = tree[at]
                else:
                    top -= 1
                    free = inputs + 2 * top + (stack[top] == inputs + 2 * top)
                    _apply(tree[at], work[stack[top + 1]], work[stack[top]], work[free], rows)
                    stack[top] = free
            result, target = work[stack[0]], out[number, first:]
            for row in range(rows):
                target[row] = result[row]


def evaluate(trees: Ints, X: Floats) -> Floats:
    """Each tree's value on each row, as trees x rows. Division is protected: `x / 0` is 1."""
    out = np.empty((len(trees), len(X)))
    work = np.empty((X.shape[1] + trees.shape[1] + 1, min(_BLOCK, len(X))))
    columns = np.require(X.T, requirements=["C", "W"])
    _evaluate(np.require(trees, requirements=["C", "W"]), columns, work, np.empty(trees.shape[1], np.int64), out)
    return out


def are_trees(trees: Ints, inputs: int) -> bool:
    """Whether each row holds a complete tree over `inputs` columns."""
    complete = (np.where(trees < 0, 1, -1).cumsum(axis=1) == -1).any(axis=1)
    return trees.shape[1] <= MAX_NODES and within(trees, -OPERATORS, inputs) and bool(complete.all())


def formula(tree: Ints, names: Sequence[str]) -> str:
    """The tree as text, with only the brackets that its order of evaluation needs.

    >>> formula(np.array([MULTIPLY, 0, SUBTRACT, 1, 2]), ["temp", "wind", "rain"])
    'temp * (wind - rain)'
    """
    stack: list[tuple[str, int]] = []
    for code in tree[: subtree_end(tree, 0)][::-1]:
        if code >= 0:
            stack.append((names[code] if names[code].isidentifier() else f"[{names[code]}]", 3))
            continue
        sign, binding = _SIGNS[code]
        (left, left_binding), (right, right_binding) = stack.pop(), stack.pop()
        left = f"({left})" if left_binding < binding else left
        right = f"({right})" if right_binding <= binding else right
        stack.append((f"{left} {sign} {right}", binding))
    return stack[0][0]
