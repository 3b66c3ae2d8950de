"""Moving between covariances and correlations, and what that does to the components."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, islice

import numpy as np

from pcaexplain.algebra.matrices import Array
from pcaexplain.derivations.board import LONGEST_SUM, Board
from pcaexplain.derivations.components import standard_deviation
from pcaexplain.derivations.letters import R, S, mu, r, s, x, z
from pcaexplain.document.parts import Gap, Slot, say
from pcaexplain.notation import terms as t
from pcaexplain.notation.pen import Pen, over
from pcaexplain.pca.problem import MOST_EXACT
from pcaexplain.pca.solution import Solution
from pcaexplain.verify.fact import Fact

MOST_WORKED = 3  # entries whose working is shown; at full detail, up to ten times as many


def show_matrix(board: Board, name: t.Symbol, entries: Array, *, typed: bool) -> None:
    """Define `name` as the entries, and print all of them or the corner that fits."""
    pen = board.plain_pen
    write = pen.given if typed else pen.for_all(entries[:MOST_EXACT, :MOST_EXACT].flat)
    if board.size > MOST_EXACT:
        board.name(name, t.Value(entries))
        rows, columns = board.shown(board.size, 8), board.shown(board.size, LONGEST_SUM)
        labels = (board.raw_label if name == S else board.label,) * 2
        board.grid(
            name,
            rows,
            columns,
            labels,
            lambda i, j: board.quote(t.Value(entries[i, j]), write(entries[i, j])),
        )
    elif typed:
        board.show(board.define(name, t.matrix(map(pen.given, row) for row in entries)))
    else:
        board.name(name, t.Value(entries))
        board.chain(
            name, *(pen.matrix_forms(entries) if board.size <= 3 else [pen.matrix(entries)])
        )


def _worked(board: Board, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    return list(islice(pairs, MOST_WORKED * (10 if board.full else 1)))


def restore_scale(board: Board) -> None:
    """From correlations and standard deviations to covariances."""
    pen, correlations = board.pen, board.problem.matrix
    board.section("scaling.covariance_title")
    board.step("scaling.given_sds")
    shown = [j for j in board.shown(board.size) if j is not None]
    assert board.problem.sd is not None
    board.show(
        *(board.define(s[j + 1], pen.given(board.problem.sd[j])) for j in shown), beside=True
    )
    board.step("scaling.covariances")
    lines = []
    for i, j in _worked(board, combinations_with_replacement(range(min(board.size, 4)), 2)):
        name = board.name(s[i + 1, j + 1], t.Value(board.solution.covariance[i, j]))
        first, second = (board.pen.given(board.problem.sd[k]) for k in (i, j))
        result = pen(board.solution.covariance[i, j])
        if i == j:
            lines.append(board.equal(name, s[i + 1] ** 2, first**2, result))
        else:
            entry = board.name(r[i + 1, j + 1], t.Value(correlations[i, j]))
            numbers = t.Product((pen.given(correlations[i, j]), first, second))
            lines.append(board.equal(name, entry * s[i + 1] * s[j + 1], numbers, result))
    board.show(*lines)
    board.say("scaling.covariance_matrix")
    show_matrix(board, S, board.solution.covariance, typed=False)


def standardise(board: Board) -> None:
    board.section("scaling.standardise_title")
    solution = board.solution
    shown = [j for j in board.shown(board.size, LONGEST_SUM) if j is not None]
    pen = board.plain_pen.for_all(solution.sd[shown])
    board.step("scaling.sds", matrix=S)
    board.show(*(_sd(board, j) for j in shown), beside=True)
    board.step("scaling.standardised")
    board.show(*(_standardised(board, pen, j) for j in shown[:MOST_WORKED]), beside=True)
    if board.size > 1 and not board.brief:
        board.step("scaling.correlations")
        board.show(
            *(_correlation(board, pen, i, j) for i, j in _worked(board, combinations(shown, 2)))
        )
    board.say("scaling.correlation_matrix")
    show_matrix(board, R, solution.matrix, typed=False)


def _sd(board: Board, j: int) -> Fact:
    pen = board.plain_pen
    root = t.sqrt(pen.given(board.solution.covariance[j, j]))
    return board.equal(standard_deviation(board, j), root, *pen.forms(board.solution.sd[j]))


def _standardised(board: Board, pen: Pen, j: int) -> Fact:
    mean, given = mu[j + 1], board.problem.mean is not None
    if given:
        board.known(mean, lambda: t.Value(board.solution.mean[j]))
    numbers = x[j + 1] - (pen.given(board.solution.mean[j]) if given else mean)
    formula = (x[j + 1] - mean) / standard_deviation(board, j)
    return board.define(z[j + 1], formula, over(numbers, pen(board.solution.sd[j])))


def _correlation(board: Board, pen: Pen, i: int, j: int) -> Fact:
    solution = board.solution
    covariance = board.known(s[i + 1, j + 1], lambda: t.Value(solution.covariance[i, j]))
    name = board.name(r[i + 1, j + 1], t.Value(solution.matrix[i, j]))
    formula = covariance / (standard_deviation(board, i) * standard_deviation(board, j))
    numbers = over(
        pen.given(solution.covariance[i, j]), t.Product((pen(solution.sd[i]), pen(solution.sd[j])))
    )
    return board.equal(name, formula, numbers, *board.pen.forms(solution.matrix[i, j]))


def compare_scales(board: Board) -> None:
    """The first component of the covariance matrix beside that of the correlation matrix."""
    other = Solution(replace(board.problem, standardize=not board.problem.standardize))
    raw, standard = (
        (other, board.solution) if board.problem.standardize else (board.solution, other)
    )
    variances = np.diag(raw.covariance)
    board.section("scaling.compare_title")
    board.step("scaling.compare", covariance=S, correlation=R)
    for solution in raw, standard:
        vector, value = (
            t.Value(solution.eigenvectors[0][:, None], 1.0),
            t.Value(solution.eigenvalues[0]),
        )
        board.ground(t.Value(solution.matrix) * vector, "=", value * vector)
    rows: list[list[Slot | Gap]] = []
    for j in board.shown(board.size):
        if j is None:
            board.say("common.abridged")
        rows.append([Gap()] * 4 if j is None else _weights(board, j, raw, standard))
    shares = [
        board.percent(
            t.Value(each.eigenvalues[0]) / t.call("tr", t.Value(each.matrix)), each.proportions[0]
        )
        for each in (raw, standard)
    ]
    heads = [say("common.variable"), say("components.variance_head")]
    heads += [say("scaling.weight", matrix=matrix) for matrix in (S, R)]
    board.table(heads, rows)
    board.step("scaling.shares", raw=shares[0], standardised=shares[1])
    _explain_difference(board, raw, variances)


def _weights(board: Board, j: int, raw: Solution, standard: Solution) -> list[Slot | Gap]:
    variance = raw.covariance[j, j]
    weights = [each.eigenvectors[0, j] for each in (raw, standard)]
    return [
        board.raw_label(j),
        board.quote(t.Value(variance), board.plain_pen.figure(variance)),
        *(board.quote(t.Value(weight, 1.0), board.pen.cell(weight)) for weight in weights),
    ]


def _explain_difference(board: Board, raw: Solution, variances: Array) -> None:
    j = int(np.argmax(variances))
    if variances.min() == variances[j]:
        board.say("scaling.equal_variances")
        board.ground(t.Value(variances[1:]), "=", t.Value(variances[:-1]))
        return
    if raw.dominant_variable is not None:
        largest, total = t.Value(variances[j]), t.Value(variances.sum())
        share = board.percent(largest / total, variances[j] / variances.sum())
        board.say("scaling.dominates", variable=board.raw_label(j), share=share)
        board.ground(t.Value(raw.eigenvectors[0, j]) ** 2, ">", 1 / t.as_term(2))
    board.say("scaling.choice", covariance=S, correlation=R)
