"""The components, their shares of the variance and their loadings."""

from decimal import Decimal

import numpy as np

from pcaexplain.derivations.board import LONGEST_SUM, Board
from pcaexplain.derivations.decomposition import MOST_COLUMNS
from pcaexplain.derivations.eigenvalues import value_pen
from pcaexplain.derivations.letters import s, x, y
from pcaexplain.document.parts import Gap, Slot, say
from pcaexplain.notation import terms as t
from pcaexplain.notation.pen import ONE, over
from pcaexplain.pca.arrays import floats, roots
from pcaexplain.pca.elimination import tidy
from pcaexplain.verify.fact import Fact

REST = t.Elided(t.Symbol("rest"))  # the same in both sides of a line, and never worked out


def read_components(board: Board) -> None:
    board.section("components.title")
    write_components(board)
    if not board.brief:
        first, vector = t.call("Var", y[1]), board.vector(0)
        board.step("components.variance")
        board.show(board.define(first, vector.T * board.matrix * vector, board.value(0)))
    share_out(board)


def write_components(board: Board) -> None:
    count = len(board.values) if board.size <= LONGEST_SUM or board.full else 2
    count = min(count, len(board.values), 12)
    centred = board.variable == x and board.problem.mean is not None
    board.step("components.centred" if centred else "components.sums")
    if count < len(board.values):
        board.say("components.first_few")
    board.show(*(_component(board, k) for k in range(count)), beside=board.size <= 2)


def _component(board: Board, k: int) -> Fact:
    vector = board.solution.eigenvectors[k]
    long = board.size > (12 if board.full else LONGEST_SUM)
    places = [0, 1, 2, board.size - 1] if long else list(range(board.size))
    variables = [deviation(board, j) for j in places]
    meaning = [board.weight(k, j) * variable for j, variable in zip(places, variables, strict=True)]
    if not long:
        board.name(y[k + 1], t.total(meaning))
        return board.equal(y[k + 1], _weighted_sum(board, k, variables))
    board.name(y[k + 1], t.Sum((*meaning[:3], REST, meaning[3])))
    terms = [
        board.pen.times(vector[j], variable) for j, variable in zip(places, variables, strict=True)
    ]
    first = [term for term, j in zip(terms[:3], places, strict=False) if vector[j]]
    return board.equal(y[k + 1], t.total([*first, REST, *(terms[3:] if vector[-1] else [])]))


def _weighted_sum(board: Board, k: int, variables: list[t.Term]) -> t.Term:
    """(2x₁ + x₂)/√5 where the weights allow it, and otherwise with decimal weights."""
    vector, pen = board.solution.eigenvectors[k], board.pen
    if board.solution.is_exact and all(map(pen.exact, vector)):
        whole = tidy(vector / abs(next(filter(None, vector))))
        length = roots(np.array([whole @ whole]))[0]
        if length != 1 and (written := pen.exact(length)) and all(map(pen.exact, whole)):
            return over(t.as_term(1), written) * pen.linear(whole, variables)
    return pen.for_all(vector).linear(vector, variables)


def deviation(board: Board, j: int) -> t.Term:
    """Variable j as a component takes it: standardised, centred or as it is."""
    if board.variable != x or board.problem.mean is None:
        return board.variable[j + 1]
    mean = board.pen.given(board.solution.mean[j])
    if isinstance(mean, t.Negative):
        return x[j + 1] + mean.operand
    return x[j + 1] - mean if board.solution.mean[j] else x[j + 1]


def share_out(board: Board) -> None:
    solution, pen = board.solution, board.pen
    board.step("components.shares")
    worked = range(board.size if board.size == 2 or (board.full and board.by_hand) else 1)
    board.show(
        *(
            board.equal(
                board.share(k),
                value_pen(board)(board.values[k]) / board.total,
                *_share_forms(board, k),
            )
            for k in worked
        ),
        beside=True,
    )
    if board.size > 2:
        board.say("components.cumulative")
        parts = [pen.figure(share) for share in solution.proportions[:2]]
        both = board.share(0) + board.share(1)
        board.chain(
            board.running_share(1), both, t.total(parts), pen.figure(solution.cumulative[1])
        )
    _share_table(board)


def _share_forms(board: Board, k: int) -> list[t.Term]:
    """A surd over the trace is simple enough already, so only a fraction is reduced."""
    forms = board.pen.forms(board.solution.proportions[k])
    return [form for form in forms if not t.holds(form, t.Call)]


def _share_table(board: Board) -> None:
    solution, pen = board.solution, value_pen(board)
    heads = ["component", "variance_head", "share", "cumulative_head"]
    by_numpy = solution.spectrum.values if solution.is_exact else None
    rows: list[list[Slot | Gap]] = []
    for k in board.shown(len(board.values)):
        if k is None:
            board.say("common.abridged")
            rows.append([Gap()] * len(rows[0]))
            continue
        rows.append(
            [
                y[k + 1],
                board.quote(board.value(k), pen.figure(board.values[k])),
                board.percent(board.share(k), solution.proportions[k]),
                board.percent(board.running_share(k), solution.cumulative[k]),
            ]
        )
        if by_numpy is not None:
            rows[-1].append(
                board.quote(
                    board.value(k),
                    pen._replace(scale=by_numpy[0]).figure(by_numpy[k])
                    if by_numpy[k]
                    else _noise(board, k, by_numpy[0]),
                )
            )
    heads += [] if by_numpy is None else ["by_numpy"]
    board.table([say(f"components.{head}") for head in heads], rows)


def _noise(board: Board, k: int, largest: float) -> t.Term:
    return t.Rounded(Decimal(0).scaleb(-board.digits), t.Value(0.0, largest))


def find_loadings(board: Board) -> None:
    board.section("loadings.title")
    loadings = board.solution.loadings
    board.step("loadings.unit" if board.solution.is_correlation else "loadings.formula")
    j = next(j for j, entry in enumerate(board.solution.eigenvectors[0]) if entry)
    if not board.brief:
        _work_loading(board, j)
    columns = board.shown(len(loadings), MOST_COLUMNS)
    rows = board.shown(board.size)
    undefined = np.isnan(
        floats(loadings[np.ix_(*([i for i in part if i is not None] for part in (columns, rows)))])
    )
    board.say("loadings.table")
    if undefined.any():
        board.say("loadings.undefined")
    board.grid(
        say("common.variable"),
        rows,
        columns,
        (board.label, lambda k: y[k + 1]),
        lambda j, k: loading(board, k, j),
    )


def loading_formula(board: Board, k: int, j: int) -> t.Term:
    top = board.weight(k, j) * t.sqrt(board.value(k))
    return top if board.solution.is_correlation else top / standard_deviation(board, j)


def standard_deviation(board: Board, j: int) -> t.Term:
    return board.known(s[j + 1], lambda: t.sqrt(t.Value(board.solution.covariance[j, j])))


def loading(board: Board, k: int, j: int) -> Slot:
    value = board.solution.loadings[k, j]
    if isinstance(value, float) and np.isnan(value):
        return say("common.none")
    return board.quote(loading_formula(board, k, j), board.pen.cell(value))


def _work_loading(board: Board, j: int) -> None:
    """The formula is checked against what a correlation is: covariance over both spreads."""
    pen, matrix, vector = board.pen, board.solution.matrix, board.vector(0)
    covariance = t.Value(matrix[j][None]) * vector
    spreads = t.sqrt(vector.T * board.matrix * vector) * t.sqrt(t.Value(matrix[j, j]))
    name = board.name(t.call("corr", y[1], board.variable[j + 1]), covariance / spreads)
    weight, value = board.solution.eigenvectors[0, j], board.values[0]
    pen, variance = pen.for_all([weight, value]), matrix[j, j]
    numbers = pen.times(weight, _root(board.variance_pen._replace(brevity=pen.brevity)(value)))
    if variance != 1:
        numbers = over(numbers, t.sqrt(board.pen.given(variance)))
    board.chain(
        name, loading_formula(board, 0, j), numbers, pen.figure(board.solution.loadings[0, j])
    )


def _root(radicand: t.Term) -> t.Term:
    return radicand if radicand == ONE else t.sqrt(radicand)
