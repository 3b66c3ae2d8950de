"""The checks that a student's own numbers fail, as verified lines that give no answer away."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from typing import Any

import numpy as np

from pcaexplain.derivations.board import LONGEST_SUM, Board, listing
from pcaexplain.document.parts import Sentence, Slot, say
from pcaexplain.homework.judge import Judgement
from pcaexplain.homework.precision import Grade, Kind
from pcaexplain.notation import terms as t
from pcaexplain.notation.exact import Exact, Inexact
from pcaexplain.notation.numeric import NOISE, Numeric
from pcaexplain.notation.pen import scaled
from pcaexplain.notation.rounding import numeral
from pcaexplain.pca.problem import MOST_BY_HAND, MOST_EXACT
from pcaexplain.reading.sheet import MATRICES, TABLES
from pcaexplain.verify.fact import Fact

MOST_PLACES = 4  # named among the entries that are off


class Failings:
    def __init__(self, board: Board, judgement: Judgement, earlier: Sequence[Judgement]) -> None:
        self.board, self.judgement, self.earlier = board, judgement, earlier
        self.response = judgement.response
        self.terms = [[_typed(entry) for entry in row] for row in self.response.answer.rows]
        self.values, self.truth = self.response.values, judgement.fit.replay
        # A check counts as failed only by more than rounding could explain.
        self.leeway = 2 * self.response.figures.units + 1e-9 * np.nanmax(
            abs(self.response.figures.values)
        )

    def impossibilities(self) -> list[Sentence]:
        """What no right answer could be, whatever the problem."""
        return list(self._each(f"_impossible_{self.response.stage}"))[:1]

    def checks(self, *, hint: bool) -> list[Sentence]:
        """The first that fails, or else a hint, and then where to look."""
        if shape := self._shape():
            return [shape]
        if self._is_too_coarse():
            return [say("failings.too_coarse"), *self._places()]
        checks = chain(self._each(f"_check_{self.response.stage}"), [self._hint()] * hint)
        return [*islice(checks, 1), *self._places()]

    def _hint(self) -> Sentence:
        stage, problem = self.response.stage, self.board.problem
        if stage == "matrix" and problem.standardize:
            return say("failings.hint_correlation")
        if stage in MATRICES and not problem.data:
            return say("failings.hint_given" if problem.sd is None else "failings.hint_rescaled")
        if stage in ("scores", "reconstruction") and problem.standardize:
            return say(f"failings.hint_standardised_{stage}")
        return say("failings.hint_matrix" if stage in MATRICES else f"failings.hint_{stage}")

    def _is_too_coarse(self) -> bool:
        """Whether its only fault is to have been rounded to whole numbers."""
        found, typed = self.judgement.fit, self.response.figures
        is_comparable = found.expected.shape == found.grades.shape
        if not is_comparable or self.response.stage in ("keep", "polynomial"):
            return False
        off = found.grades == Grade.WRONG
        is_near = (typed.kinds == Kind.WHOLE) & (abs(typed.values - found.expected) < 0.5)
        return bool(off.any() and is_near[off].all() and abs(found.expected).max() > 2)

    def is_swapped(self) -> bool:
        """Whether a direction of two entries, found by hand, has each in the other's place."""
        if self.response.stage != "v" or self.response.answer.pasted_from:
            return False
        if self.board.size != 2 or not self.response.is_complete(2):
            return False
        return bool(np.diff(abs(self.values)) * np.diff(abs(self.judgement.fit.expected[0])) < 0)

    def _each(self, name: str) -> Iterator[Sentence]:
        method: Callable[[], Iterator[Sentence]] | None = getattr(self, name, None)
        return method() if method else iter(())

    def _differs(self, working: t.Term, target: t.Term | int, *named: t.Term) -> Fact:
        """working = its value ≠ target, or just the two ends if the working would be long."""
        sides = [
            *named,
            *([working] if len(t.walk(working)) < 60 else []),
            self._worked(working, t.as_term(target)),
        ]
        equal = self.board.equal(*sides).claim if len(sides) > 1 else t.equal(*sides)
        kept = equal.sides if equal.sides[0] != equal.sides[-1] else equal.sides[:1]
        return self.board.fact(
            t.Relation((*kept, t.as_term(target)), (*"=" * (len(kept) - 1), "≠"))
        )

    def _worked(self, term: t.Term, unlike: t.Term | None = None) -> t.Term:
        """Its value, to enough digits to look different from `unlike`."""
        meaning = Numeric(self.board.scope)
        pen = self.board.plain_pen._replace(decimals=True, brevity=0)
        value, radius = meaning(term)
        if unlike and np.ndim(value) == 0:
            pen = pen.apart([float(value), float(meaning(unlike).middle)])
        try:
            value = Exact(self.board.scope)(term)
        except Inexact:
            pen = pen._replace(scale=float(np.max(radius)) / NOISE)
        return pen.matrix(value) if isinstance(value, np.ndarray) else pen.figure(value)

    def _row(self) -> list[t.Term]:
        return [term for term in self.terms[0] if term]

    def _shape(self) -> Sentence | None:
        typed, whole = self.response.figures.values.shape, self.truth.shown(self.response).shape
        if not whole[0]:
            return say("failings.no_component", count=len(self.truth.eigenvalues))
        if typed[0] > whole[0]:
            return say("failings.rows", typed=typed[0], expected=whole[0])
        if typed[1] > whole[1]:
            return say(
                "failings.entries" if whole[0] == 1 else "failings.columns",
                typed=typed[1],
                expected=whole[1],
            )
        return None

    def _places(self) -> list[Sentence]:
        """Which entries are off, when some are right."""
        grades, known = self.judgement.fit.grades, self.response.figures.known
        if not grades.size or not (grades[known] > Grade.WRONG).any():
            return []
        off = np.argwhere(grades == Grade.WRONG).tolist()
        if self.response.stage in MATRICES:
            off = [[i, j] for i, j in off if i <= j or [j, i] not in off]
        places: list[Slot] = [self._place(i, j) for i, j in off[:MOST_PLACES]]
        places += [say("common.others", count=len(off) - MOST_PLACES)] * (len(off) > MOST_PLACES)
        return [say("failings.look_at", places=listing(places))]

    def _place(self, i: int, j: int) -> Sentence:
        if self.response.stage in TABLES:
            return say("failings.cell", row=i + 1, column=j + 1)
        if self.response.stage == "polynomial":
            power = (
                self.response.figures.values.shape[1] - 1 - j
                if len(self._row()) == 1
                else self.board.size - j
            )
            letter = t.Symbol("λ") ** power if power > 1 else t.Symbol("λ")
            return say("failings.coefficient", power=letter) if power else say("failings.constant")
        return say("failings.entry", number=j + 1)

    # What is impossible.

    def _impossible_matrix(self) -> Iterator[Sentence]:
        values, terms = self.response.figures.values, self.terms
        size = min(values.shape)
        square, leeway = values[:size, :size], self.leeway[:size, :size]
        for i, j in np.argwhere(np.triu(abs(square - square.T) > leeway + leeway.T)).tolist()[:1]:
            differ = self.board.fact(t.relation(terms[i][j], "≠", terms[j][i]))  # type: ignore[arg-type]
            yield say(
                "failings.asymmetric",
                first=self._place(i, j),
                second=self._place(j, i),
                differ=differ,
            )
        for j in np.flatnonzero(np.diag(square) < 0).tolist()[:1]:
            yield say("failings.negative_variance", negative=self._negative(terms[j][j]))
        excess = square**2 > 1.02 * np.outer(np.diag(square), np.diag(square))
        for i, j in np.argwhere(np.triu(excess, 1)).tolist()[:1]:
            covariance, first, second = (
                t.as_term(terms[a][b] or 0) for a, b in ((i, j), (i, i), (j, j))
            )
            yield say(
                "failings.too_large",
                line=self.board.fact(t.relation(covariance**2, ">", t.Product((first, second)))),
            )

    _impossible_raw_covariance = _impossible_matrix

    def _negative(self, term: t.Term | None) -> Fact:
        assert term
        return self.board.fact(t.relation(term, "<", 0))

    def _impossible_eigenvalues(self) -> Iterator[Sentence]:
        if self.board.values[-1] >= 0:
            for j in np.flatnonzero(self.values < 0).tolist()[:1]:
                yield say("failings.negative_eigenvalue", negative=self._negative(self.terms[0][j]))

    def _impossible_sdev(self) -> Iterator[Sentence]:
        for j in np.flatnonzero(self.values < 0).tolist()[:1]:
            yield say("failings.negative_root", negative=self._negative(self.terms[0][j]))

    _impossible_singular_values = _impossible_sdev

    def _impossible_loadings(self) -> Iterator[Sentence]:
        if self.judgement.causes:
            return
        for j in np.flatnonzero(abs(self.values) > 1 + self.leeway[0]).tolist()[:1]:
            size = t.call("abs", t.as_term(self.terms[0][j] or 0))
            yield say("failings.loading", line=self.board.fact(t.relation(size, ">", 1)))

    # The checks that a student can make.

    def _sums_to(self, target: float, length: int) -> bool:
        """Whether the check passes, or cannot be made on a list that is not whole."""
        return (
            not self.response.is_complete(length)
            or abs(self.values.sum() - target) <= self.leeway.sum()
        )

    def _sum(self) -> t.Term:
        return t.total(self._row())

    def _check_mean(self) -> Iterator[Sentence]:
        data = self.board.problem.data
        for j in np.flatnonzero(self.judgement.fit.grades[0] == Grade.WRONG).tolist()[:1]:
            if data and data.count <= MOST_EXACT:
                mean = t.as_term(self.terms[0][j] or 0)
                column = t.total(map(self.board.observed, data.sample.values[:, j]))
                yield say(
                    "failings.mean",
                    line=self._differs(t.Product((t.as_term(data.count), mean)), column),
                )

    def _check_polynomial(self) -> Iterator[Sentence]:
        size, grades = self.board.size, self.judgement.fit.grades[0]
        if len(self._row()) == 1 and len(self.values) != size + 1:
            yield say("failings.degree", size=size)
        elif self.values[0] and np.isfinite(self.values[0]):
            sizes = (-1.0) ** np.arange(len(self.values)) * self.values / self.values[0]
            for place, key, name in (1, "trace", "tr"), (size, "product", "det"):
                if place < len(grades) and not grades[place] and size <= MOST_EXACT:
                    typed = as_decimal(sizes[place])
                    yield say(
                        f"failings.roots_{key}",
                        line=self.board.fact(
                            t.relation(typed, "≠", t.call(name, self.board.matrix))
                        ),
                    )

    def _check_eigenvalues(self) -> Iterator[Sentence]:
        diagonal, leeway = np.sort(self.truth.variances), self.leeway.max()
        is_whole = self.board.size > 1 and self.response.is_complete(self.board.size)
        if is_whole and (abs(np.sort(self.values) - diagonal) <= leeway).all():
            yield say("failings.diagonal")
        yield from self._check_variances(self._row(), self.values, self.leeway[0])

    def _check_sdev(self) -> Iterator[Sentence]:
        squares: list[t.Term] = [term**2 for term in self._row()]
        yield from self._check_variances(
            squares, self.values**2, 2 * abs(self.values) * self.leeway[0]
        )

    def _check_singular_values(self) -> Iterator[Sentence]:
        divisor = self.truth.divisor
        squares: list[t.Term] = [term**2 / divisor for term in self._row()]
        yield from self._check_variances(
            squares, self.values**2 / divisor, 2 * abs(self.values) * self.leeway[0] / divisor
        )

    def _check_variances(self, terms: list[t.Term], values: Any, leeway: Any) -> Iterator[Sentence]:
        board = self.board
        whole = self.response.is_complete(len(board.values)) or self.response.is_complete(
            board.size
        )
        if whole and abs(values.sum() - self.truth.total) > leeway.sum():
            yield say("failings.trace", line=self._differs(t.total(terms), board.trace))
        if board.size <= MOST_BY_HAND and board.solution.is_exact:
            known = ~np.isnan(values)
            for term, value, grade in zip(
                terms, values[known], self.judgement.fit.grades[0, known], strict=True
            ):
                if not grade and abs(self.truth.eigenvalues - value).min() > leeway.max():
                    shifted = t.call("det", board.matrix - t.Product((term, board.identity)))
                    yield say("failings.not_a_root", line=self._differs(shifted, 0))

    def _check_v(self) -> Iterator[Sentence]:
        board, k = self.board, self.response.k
        if (
            not self.response.is_complete(board.size)
            or board.size > MOST_EXACT
            or k >= len(board.values)
        ):
            return
        vector, matrix = t.column(self._row()), self.truth.matrix
        residual = matrix @ self.values - self.truth.eigenvalues[k] * self.values
        if abs(residual).max() > self.truth.eigenvalues[0] * self.leeway.max() / 4:
            with board.within(board.scope.assuming()):
                v = board.name(t.Symbol("v"), vector)
                yield say(
                    "failings.not_scaled",
                    vector=v,
                    line=self._differs(board.matrix * v, board.value(k) * v),
                )
        if abs(np.linalg.norm(self.values) - 1) > self.leeway.sum() / 2:
            yield say(
                "failings.length", line=self._differs(t.total(term**2 for term in self._row()), 1)
            )

    def overlap(self) -> Slot | None:
        """The dot product with an earlier direction of the student's, if it is not zero."""
        size = self.board.size
        if self.response.stage != "v" or not self.response.is_complete(size) or size > LONGEST_SUM:
            return None
        others = [
            e.response
            for e in self.earlier
            if e.response.stage == "v" and e.response.k != self.response.k
        ]
        for other in sorted(
            (o for o in others if o.is_complete(size)), key=lambda o: -abs(o.values @ self.values)
        )[:1]:
            pairs = zip(other.answer.rows[0], self._row(), other.values * self.values, strict=True)
            dot = t.total(t.Product((a.term, b)) for a, b, product in pairs if a and product)
            return self._differs(dot, 0) if abs(other.values @ self.values) > 1e-9 else None
        return None

    def length(self) -> Slot | None:
        if self.response.stage != "v" or not self.response.is_complete(self.board.size):
            return None
        norm = (
            t.call("norm", t.column(self._row()))
            if self.board.size > 1
            else t.call("abs", self._row()[0])
        )
        return self.board.quote(norm, self._worked(norm))

    def _check_proportions(self) -> Iterator[Sentence]:
        is_short = 1 < len(self.values) < np.count_nonzero(self.board.values)
        if is_short and abs(self.values.sum() - 1) <= self.leeway.sum() / 4:
            yield say("failings.some_left_out")
        if not self._sums_to(1, len(self.board.values)):
            shares = [as_decimal(value) for value in self.values]
            yield say("failings.shares", line=self._differs(t.total(shares), 1))

    def _check_cumulative(self) -> Iterator[Sentence]:
        if (
            self.response.is_complete(len(self.board.values))
            and not self.judgement.fit.grades[0, -1]
        ):
            last = as_decimal(self.values[-1])
            yield say("failings.last_share", line=self.board.fact(t.relation(last, "≠", 1)))

    def _check_loadings(self) -> Iterator[Sentence]:
        board, k = self.board, self.response.k
        if (
            self.response.is_complete(board.size)
            and k < len(board.values)
            and board.size <= MOST_EXACT
        ):
            weighted = self.values**2 @ self.truth.variances
            if (
                abs(weighted - self.truth.eigenvalues[k])
                > (2 * self.leeway[0] * abs(self.values)) @ self.truth.variances
            ):
                variances = [board.plain_pen(v) for v in board.solution.variances]
                terms = [scaled(v, term**2) for v, term in zip(variances, self._row(), strict=True)]
                yield say("failings.explained", line=self._differs(t.total(terms), board.value(k)))

    def _check_scores(self) -> Iterator[Sentence]:
        data, k = self.board.problem.data, self.response.k
        if data is None or not self.response.is_complete(data.count) or k >= len(self.board.values):
            return
        if not self._sums_to(0, data.count):
            yield say("failings.scores_sum", line=self._differs(self._sum(), 0))
        variance = self.values @ self.values / self.truth.divisor
        if (
            abs(variance - self.truth.eigenvalues[k])
            > 2 * abs(self.values) @ self.leeway[0] / self.truth.divisor
        ):
            squares = t.total(term**2 for term in self._row()) / self.truth.divisor
            yield say("failings.scores_variance", line=self._differs(squares, self.board.value(k)))


def _typed(entry: Any) -> t.Term | None:
    return entry.term if entry else None


def as_decimal(value: float) -> t.Term:
    """One of the student's figures, or a simple multiple of one."""
    return numeral(Fraction(f"{value:.12g}"))
