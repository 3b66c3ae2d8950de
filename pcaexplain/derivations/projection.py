"""One point, taken to its scores and back again."""

from collections.abc import Iterator
from contextlib import contextmanager

from pcaexplain.algebra.matrices import Array
from pcaexplain.derivations.board import LONGEST_SUM, Board, products
from pcaexplain.derivations.components import standard_deviation
from pcaexplain.derivations.letters import mu, x, x_hat, y, z, z_hat
from pcaexplain.document.parts import Slot, say
from pcaexplain.notation import terms as t
from pcaexplain.notation.pen import Pen, over, scaled
from pcaexplain.pca.arrays import floats, together

MOST_IN_COLUMN = 8


def project(board: Board, point: Array) -> None:
    board.section("projection.title")
    with at_point(board, point) as pen:
        board.step("projection.point")
        score_point(
            board,
            pen,
            point,
            len(board.values)
            if board.size <= LONGEST_SUM
            else min(board.solution.keep, LONGEST_SUM),
        )
        rebuild_point(board, pen, point)


@contextmanager
def at_point(board: Board, point: Array) -> Iterator[Pen]:
    """Within this, x is the point and y_k is its score. Gives a pen for numbers of its size."""
    variables = [
        name
        for name in board.scope.definitions
        if isinstance(name, t.Symbol) and name.name in "xyz"
    ]
    size = float(abs(floats(point)).max() + abs(floats(board.solution.mean)).max())
    with board.within(board.scope.forgetting(variables)):
        board.name(x, t.Value(point[:, None]))
        board.known(mu, lambda: t.Value(board.solution.mean[:, None]))
        yield board.pen._replace(
            scale=max(size, float(abs(floats(board.solution.analysed(point))).max()))
        )


def score_point(board: Board, pen: Pen, point: Array, count: int) -> None:
    solution = board.solution
    analysed = _prepare(board, pen, point)
    scores = solution.scores_of(point)
    vectors, entries = together(solution.eigenvectors, solution.analysed(point))
    board.step("projection.scores")
    lines = []
    for k in range(count):
        working = products(
            pen.for_all([*vectors[k, :LONGEST_SUM], *entries[:LONGEST_SUM]]), vectors[k], entries
        )
        lines.append(
            board.define(y[k + 1], board.vector(k).T * analysed, working, *pen.forms(scores[k]))
        )
    board.show(*lines)


def _prepare(board: Board, pen: Pen, point: Array) -> t.Term:
    """Centre and standardise, as far as the problem says how. Returns the name of the result."""
    solution, fits = board.solution, board.size <= MOST_IN_COLUMN
    analysed = solution.analysed(point)
    if not solution.has_means:
        board.say("projection.no_means")
    if board.problem.standardize:
        board.say("projection.standardise")
        board.name(z, t.Value(analysed[:, None], pen.scale))
        lines = []
        for j in range(min(board.size, LONGEST_SUM)):
            top = (
                pen.given(point[j]) - pen.given(solution.mean[j])
                if solution.mean[j]
                else pen.given(point[j])
            )
            name = board.name(z[j + 1], t.Value(analysed[j], pen.scale))
            lines.append(board.equal(name, over(top, pen(solution.sd[j])), pen(analysed[j])))
        board.show(*lines, beside=True)
        return z
    if not solution.has_means:
        if fits:
            board.chain(x, t.column(map(pen.given, point)))
        return x
    board.say("projection.centre")
    if fits:
        numbers = t.column(map(pen.given, point)) - t.column(map(pen.given, solution.mean))
        board.chain(x - mu, numbers, pen.matrix(analysed))
    return x - mu


def rebuild_point(board: Board, pen: Pen, point: Array) -> None:
    solution, keep = board.solution, board.solution.keep
    scores = solution.scores_of(point)
    rebuilt = solution.rebuilt(scores)
    restored = solution.restored(rebuilt)
    board.step(
        "projection.rebuild" if keep > 1 else "projection.rebuild_one",
        **({"count": keep} if keep > 1 else {}),
    )
    if board.size > MOST_IN_COLUMN or keep > LONGEST_SUM:
        _rebuilt_table(board, pen, point, restored)
        return
    vectors = solution.eigenvectors
    pen = pen.for_all([*scores[:keep], *vectors[:keep].flat, *restored])
    for k in range(keep):
        board.known(y[k + 1], lambda k=k: t.Value(scores[k], pen.scale))  # type: ignore[misc]
    formula = [y[k + 1] * board.vector(k) for k in range(keep)]
    numbers = [pen.times(scores[k], pen.matrix(vectors[k])) for k in range(keep)]
    if board.problem.standardize:
        board.name(z_hat, t.Value(rebuilt[:, None], pen.scale))
        board.chain(z_hat, t.total(formula), t.total(numbers), pen.matrix(rebuilt))
        board.say("projection.unstandardise")
        board.name(x_hat, t.Value(restored[:, None], pen.scale))
        entries = (
            t.total([*([pen.given(m)] if m else []), scaled(pen(sd), pen(value))])
            for m, sd, value in zip(solution.mean, solution.sd, rebuilt, strict=True)
        )
        board.chain(x_hat, t.column(entries), pen.matrix_forms(restored)[-1])
        return
    if solution.has_means:
        board.say("projection.add_means")
        formula.insert(0, mu)
        numbers.insert(0, t.column(map(pen.given, solution.mean)))
    board.name(x_hat, t.Value(restored[:, None], pen.scale))
    board.chain(x_hat, t.total(formula), t.total(numbers), *pen.matrix_forms(restored))


def _rebuilt_table(board: Board, pen: Pen, point: Array, restored: Array) -> None:
    solution, keep = board.solution, board.solution.keep
    kept = t.Value(floats(solution.eigenvectors[:keep]), 1.0)
    analysed = t.Value(floats(solution.analysed(point))[:, None], pen.scale)

    def cell(j: int, column: int) -> Slot:
        if not column:
            return board.quote(t.Value(point[j]), pen.given(point[j]))
        part = t.Value(floats(solution.eigenvectors[:keep, j])[None], 1.0) * (kept * analysed)
        part = standard_deviation(board, j) * part if board.problem.standardize else part
        return board.quote(t.Value(solution.mean[j]) + part, pen.figure(float(restored[j])))

    heads = [say("projection.given"), say("projection.rebuilt")]
    board.grid(
        say("common.variable"),
        board.shown(board.size),
        [0, 1],
        (board.raw_label, heads.__getitem__),
        cell,
    )
