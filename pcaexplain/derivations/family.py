"""The walkthrough of a matrix with parameters: the formulas once, and then the cases."""

from collections.abc import Sequence
from itertools import combinations, groupby

import numpy as np

from pcaexplain.algebra.arrays import Array
from pcaexplain.algebra.formulas import letters_in, substitute
from pcaexplain.algebra.matrices import blocks, identity
from pcaexplain.algebra.numbers import is_constant
from pcaexplain.algebra.ranges import Region
from pcaexplain.derivations.board import Board, Style, listing
from pcaexplain.derivations.characteristic import Working, expand_determinant, has_equal_diagonal
from pcaexplain.derivations.conditions import case_relations, relations
from pcaexplain.derivations.curves import eigenvalues_against_parameter
from pcaexplain.derivations.letters import R, S, lam, s
from pcaexplain.derivations.matrix import conventions
from pcaexplain.derivations.roots import factored
from pcaexplain.document.parts import Document, Listing, Slot, say
from pcaexplain.notation import terms as t
from pcaexplain.notation.pen import ONE, over, scaled
from pcaexplain.pca.cases import Case, Family, has_root
from pcaexplain.pca.families import Pair, characteristic_factors, formula_roots
from pcaexplain.pca.problem import MOST_BY_HAND, has_unit_diagonal
from pcaexplain.pca.solution import Solution
from pcaexplain.verify.fact import Fact
from pcaexplain.verify.reasons import Combination


class FamilyBoard(Board):
    """Its letters give way to the user's, so that none has two meanings."""

    def __init__(self, family: Family, style: Style) -> None:
        given = {"matrix": family.matrix, "variances": np.diag(family.matrix)}
        super().__init__(Solution(family.problem, is_exact=True, **given), style)
        self.family = family
        self.pen = self.pen._replace(decimals=self.problem.places is not None, brevity=10)
        taken = {
            name.name
            for name in letters_in(family.problem.matrix.flat)
            if isinstance(name, t.Symbol)
        }

        def spare(*names: str) -> t.Symbol:
            return t.Symbol(next(name for name in (*names, "ζ") if name not in taken))

        self.theta, self.u, self.B = (
            spare("θ", "κ", "ν"),
            spare("u", "w", "g"),
            spare("B", "M", "K"),
        )
        self.worked = self.M if family.scale == 1 else self.B
        self.unknown = lam if family.scale == 1 else self.theta

    def entries(self, array: Array) -> t.Term:
        rows = array if array.ndim == 2 else array[:, None]
        return t.matrix([self.pen(entry) for entry in row] for row in rows)

    def supposing(self, found: Sequence[t.Relation]) -> Listing:
        return listing(self.suppose(relation) for relation in found)


def explain_family(family: Family, style: Style) -> Document:
    board = FamilyBoard(family, style)
    positive = relations(board.pen, family.positive)
    first = family.cases[0]
    sample = first.samples[0] | {k: substitute(v, first.samples[0]) for k, v in first.fixed.items()}
    board.scope = board.scope.assuming(*positive, sample=sample)
    _present(board, positive)
    _eigenvalues(board)
    _directions(board)
    _range(board)
    board.section("family.cases_title")
    board.step("family.cases" if len(family.cases) > 1 else "family.one_case")
    for case in family.cases:
        show_case(board, case)
    eigenvalues_against_parameter(board, family)
    return board.finish(say("family.title", size=board.size), conventions(board)[:-1])


def _present(board: FamilyBoard, positive: list[t.Relation]) -> None:
    family, problem = board.family, board.problem
    is_correlation = has_unit_diagonal(family.covariance)
    typed = R if is_correlation else S
    letters = letters_in(problem.matrix.flat)
    parameters = listing(name for name in letters if isinstance(name, t.Term))
    board.step(
        "family.correlation" if is_correlation else "family.covariance", parameters=parameters
    )
    if problem.sd is not None:
        board.say("family.with_sds")
    board.show(board.define(typed, board.entries(family.covariance)))
    if positive:
        board.say("family.positive", conditions=board.supposing(positive))
    if typed != board.M:
        _standardise(board)
    if family.scale != 1:
        board.step("family.scale", factor=board.pen(family.scale), scaled=board.B, root=board.theta)
        shape = board.define(board.B, board.entries(family.shape))
        board.show(board.equal(board.M, board.pen(family.scale) * board.B), shape, beside=True)


def _standardise(board: FamilyBoard) -> None:
    family, pen = board.family, board.pen
    board.step("family.standardise")
    variances, region = np.diag(family.covariance), Region(family.positive)
    sds = [t.sqrt(pen(variance)) for variance in variances]
    shown = range(min(board.size, MOST_BY_HAND))
    board.show(
        *(board.define(s[j + 1], sds[j], pen(region.root(variances[j]))) for j in shown),
        beside=True,
    )
    ratios = t.matrix(
        [
            ONE if i == j else over(pen(entry), t.Product((sds[i], sds[j]))) if entry else 0
            for j, entry in enumerate(row)
        ]
        for i, row in enumerate(family.covariance)
    )
    board.name(R, ratios)
    board.chain(R, board.entries(family.matrix))


def _eigenvalues(board: FamilyBoard) -> None:
    shape, pairs = board.family.shape, board.family.pairs
    work = Working(board.worked, shape, board.unknown)
    board.section("eigenvalues.title")
    by_hand = board.size <= MOST_BY_HAND and not board.brief
    if by_hand:
        expand_determinant(board, work)
    else:
        board.step("eigenvalues.exactly", determinant=work.determinant)
    for block in blocks(shape) * by_hand:
        square = shape[np.ix_(block, block)]
        if len(block) > 1 and not has_equal_diagonal(square):
            _solve(board, work, square)
    groups = _groups(pairs)
    roots = [(board.pen(pairs[group[0]].value) - board.unknown, len(group)) for group in groups]
    product = t.product(root**count if count > 1 else root for root, count in roots)
    if by_hand:
        board.ground(work.determinant, "=", product)
    else:
        board.chain(work.determinant, product)
    board.step("family.roots")
    board.show(
        *(board.define(board.theta[g[0] + 1], board.pen(pairs[g[0]].value)) for g in groups),
        beside=True,
    )
    for first, *others in groups:
        for k in others:
            board.name(board.theta[k + 1], board.theta[first + 1])
        if others:
            board.say(
                "family.repeated",
                root=board.theta[first + 1],
                count=len(others) + 1,
                last=board.theta[others[-1] + 1],
            )
    board.check("eigenvalues.trace", matrix=board.worked)
    terms = [scaled(t.as_term(len(group)), board.pen(pairs[group[0]].value)) for group in groups]
    board.chain(t.total(terms), board.pen(np.trace(shape)), t.call("tr", board.worked))


def _groups(pairs: Sequence[Pair]) -> list[list[int]]:
    """The places of pairs that follow one another with the same formula."""
    return [list(group) for _, group in groupby(range(len(pairs)), lambda k: pairs[k].value)]


def _solve(board: FamilyBoard, work: Working, square: Array) -> None:
    pen, factors = board.pen, characteristic_factors(square)
    if len(factors) > 1 or factors[0][1] > 1:
        board.step("family.factorise")
        shifted = board.entries(square) - work.letter * t.Identity(len(square))
        polynomial = factored(pen, factors, work.letter)
        board.ground(t.call("det", shifted), "=", polynomial)
        is_whole = len(square) == board.size
        board.chain(work.determinant if is_whole else t.call("det", shifted), polynomial)
    for factor, _ in factors:
        if len(factor) == 3:
            equation = board.suppose(t.equal(pen.polynomial(factor, work.letter), 0))
            board.step("roots.quadratic", equation=equation)
            upper, lower = formula_roots(factor)
            halved = isinstance(pen(upper), t.Quotient)
            middle, spread = (pen(x if halved else x / 2) for x in (upper + lower, upper - lower))
            both = t.Sum(
                (*(middle.terms if isinstance(middle, t.Sum) else [middle]), t.PlusMinus(spread))
            )
            board.chain(work.letter, both / 2 if halved else both, by=Combination([(1, equation)]))


def _directions(board: FamilyBoard) -> None:
    pairs, shape = board.family.pairs, board.family.shape
    board.section("eigenvectors.title")
    board.step("family.eliminate", shifted=board.worked - board.unknown * board.identity)
    for group in _groups(pairs):
        root, names = board.theta[group[0] + 1], [board.u[k + 1] for k in group]
        board.step("family.direction" if len(group) == 1 else "family.tied", root=root)
        board.show(
            *(board.define(board.u[k + 1], board.entries(pairs[k].direction)) for k in group),
            beside=True,
        )
        shifted = board.worked - root * board.identity
        if board.size <= MOST_BY_HAND and not board.brief:
            entries = board.entries(shape - pairs[group[0]].value * identity(board.size))
            board.chain(shifted * names[0], entries * board.entries(pairs[group[0]].direction), 0)
        for name in names:
            board.ground(shifted * name, "=", 0)
    if board.size > 1:
        board.check("family.orthogonal")
        dots = [
            board.equal(board.u[j + 1].T * board.u[k + 1], 0)
            for j, k in combinations(range(board.size), 2)
        ]
        board.show(*dots[:6], beside=True)
        board.say("family.lengths" if len(dots) <= 6 else "family.more_lengths")
        squares = (_squared_length(board, k) for k in range(board.size))
        board.show(*squares, beside=True)


def _squared_length(board: FamilyBoard, k: int) -> Fact:
    direction = board.family.pairs[k].direction
    entries = [board.pen(entry) for entry in direction if entry]
    squares = t.total((e.operand if isinstance(e, t.Negative) else e) ** 2 for e in entries)
    shortest = min(
        board.pen(np.dot(direction, direction)), squares, key=lambda term: len(t.walk(term))
    )
    return board.equal(board.u[k + 1].T * board.u[k + 1], shortest)


def _range(board: FamilyBoard) -> None:
    family, sample = board.family, board.scope.sample
    board.section("family.range_title")
    roots = [board.theta[group[0] + 1] for group in _groups(family.pairs)]
    limits = relations(board.pen, family.limits)
    if not limits:
        board.step("family.no_limits")
    elif len(letters_in([*family.shape.flat, *(c.value for c in family.limits)])) == 1:
        needs = [t.relation(root, "≥", 0) for root in roots if board.scope.free_letters(root)]
        board.step("family.limits", conditions=board.supposing(needs))
        with board.within(board.scope.assuming(*needs, sample=sample)):
            board.show(*map(board.fact, limits), beside=True)
    else:  # conditions on several letters, which the cases below take as their hypotheses
        has_pair = any(has_root(p.value) for p in family.pairs) and any(
            len(block) == 2 for block in blocks(family.shape)
        )
        board.step("family.limits_pair" if has_pair else "family.limits_several")
        board.show(*map(board.suppose, limits), beside=True)
    with board.within(board.scope.assuming(*limits, sample=sample)):
        for root in roots * (len(family.letters) < 2):  # with more, each case shows it
            board.ground(root, "≥", 0)
    if assumed := relations(board.pen, board.problem.assume):
        board.say("family.assumed", conditions=board.supposing(assumed))


def show_case(board: FamilyBoard, case: Case) -> None:
    pen, shown = board.pen, case_relations(board.pen, board.family, case)
    if shown:
        board.step(
            "family.special" if case.fixed else "family.when", conditions=board.supposing(shown)
        )
    else:
        board.step("family.always")
    with board.within(board.scope.at(relations(pen, case.conditions), case.samples[0])):
        for name, value in case.fixed.items():
            assert isinstance(name, t.Term)
            board.name(name, pen(value))
        _order(board, case)
        _table(board, case)


def _variance(board: FamilyBoard, case: Case, pair: Pair) -> t.Term:
    scale = substitute(board.family.scale, case.fixed)
    if is_constant(pair.value) or is_constant(scale):
        return board.pen(scale * pair.value)
    return t.Product((board.pen(scale), board.pen(pair.value)))


def _order(board: FamilyBoard, case: Case) -> None:
    region = Region(case.conditions)
    distinct = [case.pairs[group[0]] for group in _groups(case.pairs)]
    parts: list[t.Term | int | str] = []
    for pair, below in zip(distinct, [*(p.value for p in distinct[1:]), 0], strict=True):
        parts += [
            _variance(board, case, pair),
            "≥" if 0 in region.signs(pair.value - below) else ">",
        ]
    parts = parts[:-1] if not distinct[-1].value else [*parts, 0]
    if len(distinct) > 1 and not all(map(is_constant, (p.value for p in distinct))):
        board.say("family.order")
        board.show(board.fact(t.relation(*parts)))
    elif len(parts) > 1:
        board.ground(*parts)
    if len(distinct) < board.size and case.fixed:
        board.say("family.meet")


def _table(board: FamilyBoard, case: Case) -> None:
    region = Region(case.conditions)
    total = substitute(np.trace(board.family.shape), case.fixed)
    has_shares = 0 not in region.signs(total)
    rows: list[list[Slot]] = []
    vectors = [_unit_vector(board, pair) for pair in case.pairs]
    for k, (pair, (vector, written)) in enumerate(zip(case.pairs, vectors, strict=True)):
        value = board.name(lam[k + 1], _variance(board, case, pair))
        direction = board.entries(pair.direction)
        board.ground(board.M * direction, "=", t.Product((value, direction)))
        board.ground(board.pen(next(filter(None, pair.direction))), ">", 0)
        rows.append(
            [
                board.component(k),
                board.quote(value, _variance(board, case, pair)),
                board.quote(vector, written),
            ]
        )
        if has_shares:
            rows[-1].append(
                board.quote(value / t.call("tr", board.M), board.pen(pair.value / total))
            )
    if case.fixed:
        columns = np.array([pair.direction for pair in case.pairs])
        products = board.entries(columns) * board.entries(columns.T)
        board.ground(products, "=", board.entries(columns @ columns.T * identity(board.size)))
    heads = ["components.component", "components.variance_head", "family.direction_head"]
    board.table([*map(say, heads), *[say("components.share")] * has_shares], rows)


def _unit_vector(board: FamilyBoard, pair: Pair) -> tuple[t.Term, t.Term]:
    """What the direction is, and the way to write it: in full if that is short, or by its name."""
    direction = board.entries(pair.direction)
    meaning, is_plain = direction / t.call("norm", direction), all(map(is_constant, pair.direction))
    if pair.source is not None and not (is_plain and board.size <= MOST_BY_HAND):
        name, general = board.u[pair.source + 1], board.family.pairs[pair.source].direction
        is_turned = not all(pair.direction == general)
        return meaning, over(-name if is_turned else name, t.call("norm", name))
    if not is_plain:
        return meaning, meaning
    square = np.dot(pair.direction, pair.direction)
    length = board.pen.exact(Region([]).root(square)) or t.sqrt(board.pen(square))
    return meaning, direction if length == ONE else 1 / length * direction
