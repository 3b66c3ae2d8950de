"""The eigenvalues: how they are found, the list of them, and its checks."""

from fractions import Fraction
from itertools import groupby, pairwise

import numpy as np

from pcaexplain.algebra.arrays import is_exact
from pcaexplain.algebra.matrices import characteristic, determinant
from pcaexplain.derivations.board import Board, listing, long_sum
from pcaexplain.derivations.characteristic import (
    Working,
    expand_determinant,
    has_equal_diagonal,
    take_out_factor,
)
from pcaexplain.derivations.letters import lam
from pcaexplain.derivations.roots import factored, find_roots, ordered_factors, signed
from pcaexplain.document.parts import Slot, say
from pcaexplain.notation import terms as t
from pcaexplain.notation.pen import Pen
from pcaexplain.pca.problem import MOST_BY_HAND, MOST_EXACT
from pcaexplain.verify.fact import Fact

MOST_IN_POLYNOMIAL = 6  # variables; at full detail, any exact problem shows its polynomial
CLOSE = 100  # eigenvalues within one part in this many are a near tie


def find_eigenvalues(board: Board) -> Working:
    board.section("eigenvalues.title")
    work = Working(board.matrix, board.solution.matrix, lam)
    if board.by_hand:
        work = take_out_factor(board)
        expand_determinant(board, work)
        find_roots(board, work)
    else:
        _state_method(board, work)
    list_eigenvalues(board, work)
    remark_on_eigenvalues(board)
    check_trace(board)
    if board.by_hand:
        _check_determinant(board)
        _turn_to_decimals(board)
    return work


def _turn_to_decimals(board: Board) -> None:
    """3 + 2√2 is worth carrying through the eigenvectors, but (37 + √565)/2 is not."""
    surds = [value for value in board.values if not isinstance(value, Fraction)]
    if not all(map(board.pen._replace(brevity=3).exact, surds)):
        board.pen = board.pen._replace(brevity=0, decimals=True)
        board.variance_pen = board.variance_pen._replace(brevity=0, decimals=True)


def _state_method(board: Board, work: Working) -> None:
    if not board.solution.is_exact:
        large = board.size > MOST_BY_HAND or not is_exact(board.solution.matrix)
        board.step("eigenvalues.lapack" if large else "eigenvalues.awkward", matrix=board.M)
        return
    board.step("eigenvalues.exactly", determinant=work.determinant)
    if board.size > MOST_BY_HAND:
        board.say("eigenvalues.too_long", count=board.size)
    if board.size <= MOST_IN_POLYNOMIAL or board.full:
        polynomial = characteristic(work.entries)
        factors = ordered_factors(polynomial)
        split = [factored(board.pen, factors, lam)] if factors != [(polynomial, 1)] else []
        board.chain(work.determinant, board.pen.polynomial(signed(polynomial), lam), *split)


def value_pen(board: Board) -> Pen:
    """Near ties get the digits that tell them apart."""
    leading = board.values[:MOST_EXACT]
    return board.variance_pen.apart(
        [leading[group[0]] for group in ties(board) if group[0] < MOST_EXACT]
    )


def ties(board: Board) -> list[list[int]]:
    """The components in groups of equal variance."""
    values = board.values
    drops = (
        values[:-1] - values[1:] > 1e-12 * values[:-1]
        if board.largest
        else values[:-1] != values[1:]
    )
    group_of = [0, *np.cumsum(drops)]
    return [list(group) for _, group in groupby(range(len(values)), group_of.__getitem__)]


def list_eigenvalues(board: Board, work: Working | None = None) -> None:
    """With the last step of the hand working, if there was any."""
    shown = [k for k in board.shown(len(board.values)) if k is not None]
    if work and work.factor != 1:
        board.step("eigenvalues.rescaled", factor=_factor(board, work), matrix=board.M)
    elif work and board.by_hand and all(_shows_roots(board, work, k) for k in shown):
        board.step("eigenvalues.from_factors")
    else:
        board.step("eigenvalues.list" if len(shown) == len(board.values) else "eigenvalues.some")
    pen = value_pen(board)
    board.show(*(_eigenvalue(board, work, pen, k) for k in shown), beside=True)
    board.ground(t.Value(board.values[:-1]), "≥", t.Value(board.values[1:]))
    if board.by_hand:  # no root is missing, and none is there too often
        factors = (board.value(k) - lam for k in shown)
        board.ground(t.call("det", board.matrix - lam * board.identity), "=", t.product(factors))


def _factor(board: Board, work: Working) -> t.Term:
    return board.pen._replace(decimals=False, brevity=9)(work.factor)


def _shows_roots(board: Board, work: Working, k: int) -> bool:
    block = board.solution.block_of(k)
    return len(block) == 1 or has_equal_diagonal(work.entries[np.ix_(block, block)])


def _eigenvalue(board: Board, work: Working | None, pen: Pen, k: int) -> Fact:
    value, working = board.values[k], []
    if work and work.factor != 1:
        root = value / work.factor
        working = [_factor(board, work) * pen(root)] if root not in (0, 1) else []
    elif (
        work
        and board.by_hand
        and len(block := board.solution.block_of(k)) == 2
        and _shows_roots(board, work, k)
    ):
        variance, covariance = (pen(abs(work.entries[block[0], j])) for j in block)
        above = value > work.entries[block[0], block[0]]
        working = [variance + covariance if above else variance - covariance]
    return board.equal(board.value(k), *working, *pen.forms(value))


def remark_on_eigenvalues(board: Board) -> None:
    """What is unusual about this list."""
    values, groups = board.values, ties(board)
    for group in [g for g in groups if len(g) > 1 and values[g[0]] > 0][:3]:
        board.say("eigenvalues.tie", values=_named(board, group))
        board.ground(board.value(group[0]), "=", board.value(group[-1]))
    for first, second in pairwise(g[0] for g in groups[:MOST_EXACT] if board.size <= MOST_EXACT):
        if (values[first] - values[second]) * CLOSE < values[first]:
            board.say(
                "eigenvalues.near_tie", first=board.value(second - 1), second=board.value(second)
            )
            board.ground(board.value(first) - board.value(second), "<", board.value(first) / CLOSE)
            break
    if zeros := [int(k) for k in np.flatnonzero(values == 0)]:
        board.say(
            "eigenvalues.zero" if len(zeros) == 1 else "eigenvalues.zeros",
            values=_named(board, zeros),
        )
        board.ground(board.value(zeros[0]), "=", 0, "=", board.value(zeros[-1]))
    if negative := [int(k) for k in np.flatnonzero(values < 0)]:
        key = "eigenvalues.negative" if len(negative) == 1 else "eigenvalues.negatives"
        board.say(key, values=_named(board, negative))
        board.say("eigenvalues.overshoot")
        board.ground(board.value(negative[0]), "<", 0)


def _named(board: Board, components: list[int]) -> Slot:
    if len(components) > 4:
        return say(
            "common.range", first=board.value(components[0]), last=board.value(components[-1])
        )
    return listing(map(board.value, components))


def check_trace(board: Board) -> None:
    values = board.values
    pen = value_pen(board).for_all(values[:MOST_EXACT])
    board.check("eigenvalues.trace", matrix=board.M)
    working = long_sum(lambda k: pen(values[k]), values, MOST_EXACT, board.largest)
    board.chain(
        long_sum(board.value, values, scale=board.largest), working, board.total, board.trace
    )


def _check_determinant(board: Board) -> None:
    pen = board.variance_pen.for_all(board.values)
    board.check("eigenvalues.determinant", matrix=board.M)
    board.chain(
        t.product(map(board.value, range(board.size))),
        t.Product(tuple(pen(value) for value in board.values)),
        board.pen(determinant(board.solution.matrix)),
        t.call("det", board.matrix),
    )
