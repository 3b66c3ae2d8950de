"""The figures of a walkthrough. Each public function adds one to the current step."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor, log10, sqrt

import numpy as np

from pcaexplain.algebra.arrays import Array, floats
from pcaexplain.derivations import letters
from pcaexplain.derivations.board import Board, listing
from pcaexplain.document.figures import Bar, Figure, Layer, Plot, Sketch
from pcaexplain.document.parts import Paragraph, Sentence, Slot, say
from pcaexplain.notation import terms as t
from pcaexplain.notation.rounding import numeral
from pcaexplain.pca import retention

MOST_EIGENVALUES, MOST_BARS = 30, 10
FEW_ARROWS, MOST_ARROWS, MOST_FAINT_ARROWS = 4, 12, 300
MOST_NAMED, OUTERMOST = 60, 12  # in a larger cloud, only the outermost points are named
MOST_NUMBERED, MOST_GROUPS = 30, 8
HAIRLINE = 0.01  # a shape this much narrower than it is long looks like a line

_TURN = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.array([np.cos(_TURN), np.sin(_TURN)]).T


# The scree.


def scree(board: Board, cut_offs: Sequence[tuple[Slot, int]]) -> None:
    """The eigenvalues in order, cut where each rule stops keeping them."""
    cuts, count = _cuts(cut_offs), len(board.values)
    values, total = floats(board.values[:MOST_EIGENVALUES]), floats(board.solution.variances).sum()
    places, average = np.arange(len(values)) + 1, total / board.size
    stick = total * retention.broken_stick(board.size, exact=False)[: len(values)]
    across, up = (0.4, len(values) + 0.6), (min(values[-1], 0), 1.08 * max(values[0], stick[0]))
    layers = (
        Layer("eigenvalues", _curve(places, values), say("figures.eigenvalues")),
        Layer("average", _curve(across, [average] * 2), say("figures.average")),
        Layer("stick", _curve(places, stick), say("figures.stick")),
        *(_cut(keep, rules, len(values), up) for keep, rules in cuts.items()),
    )
    titles = say("figures.component"), say("figures.eigenvalue")
    caption = [say("figures.scree")]
    if count > len(values):
        caption.append(say("figures.leading", shown=len(values), count=count))
    alt = say("figures.scree_alt", count=len(values), share=board.share_percent(0))
    plot = Plot(titles, layers, (across, up), counted=True)
    board.add(Figure("scree", Paragraph(tuple(caption)), alt, plot, _sketch(board, cuts)))


def _cuts(cut_offs: Sequence[tuple[Slot, int]]) -> dict[int, Sentence]:
    """One mark for all the rules that agree."""
    return {
        keep: say("figures.cut", count=keep, rules=listing(r for r, k in cut_offs if k == keep))
        for keep in sorted({keep for _, keep in cut_offs})
    }


def _cut(keep: int, rules: Sentence, shown: int, up: tuple[float, float]) -> Layer:
    if keep > shown:
        return Layer("cut-off", np.empty((0, 2, 2)), say("figures.beyond", cut=rules))
    line = _curve([keep + 0.5] * 2, up)
    return Layer("cut-off", line, rules, {0: say("figures.keep", count=keep)})


def _sketch(board: Board, cuts: dict[int, Sentence]) -> Sketch:
    rows = tuple(_bars(board, cuts))
    abridged = [say("figures.bars_abridged")] if None in rows else []
    return Sketch(Paragraph((say("figures.bars"), *abridged)), rows)


def _bars(board: Board, cuts: dict[int, Sentence]) -> Iterator[Bar | Sentence | None]:
    """The leading components, the last, and the last that each rule keeps."""
    count, largest = len(board.values), float(board.values[0])
    shown = {*range(min(count, MOST_BARS)), count - 1, *(keep - 1 for keep in cuts if keep)}
    shown |= {k + 1 for k in shown if k + 2 in shown}  # dots would take as much room
    if 0 in cuts:
        yield cuts[0]
    for k in sorted(shown):
        if k and k - 1 not in shown:
            yield None
        yield Bar(
            board.component(k), max(float(board.values[k]) / largest, 0), board.share_percent(k)
        )
        if k + 1 in cuts:
            yield cuts[k + 1]


# The principal axes.


def axes(board: Board) -> None:
    """The plane of two variables. For more, the biplot shows the plane that matters."""
    if board.size != 2:
        return
    vectors = floats(board.solution.eigenvectors)
    spreads = np.sqrt(floats(board.values).clip(0))
    first, second = board.component(0), board.component(1)
    if board.problem.data is None:
        kind, points = "ellipse", (CIRCLE * spreads) @ vectors
        shape = [Layer("ellipse", points[None], say("figures.contour"))]
        halves = listing(t.sqrt(letters.lam[k]) for k in (1, 2))
        caption = [say("figures.ellipse", halves=halves)]
    else:
        kind, points = "cloud", _sample(board)
        groups, notes = _observations(board, points, OUTERMOST)
        shape = [_residuals(points, vectors[0], say("figures.residuals")), *groups]
        caption = [say("figures.cloud", first=first), *notes]
    caption += _degeneracy(spreads, second)
    if (new := _new_point(board)) is not None:
        shape += [_residuals(new, vectors[0]), _marked_new(new)]
        caption.append(say("figures.new_residual"))
        points = np.vstack([points, new])
    titles = _variable_title(board, 0), _variable_title(board, 1)
    plot = Plot(titles, (*shape, *_principal_axes(board, vectors, points)))
    angle = round(np.degrees(np.arctan2(vectors[0, 1], vectors[0, 0]))) % 180
    alt = say(f"figures.{kind}_alt", across=titles[0], up=titles[1], first=first, angle=angle)
    board.add(Figure("axes", Paragraph(tuple(caption)), alt, plot))


def _principal_axes(board: Board, vectors: Array, points: Array) -> list[Layer]:
    """Each reaches past the points, and can be seen even if they have no spread along it."""
    reach = 1.2 * abs(points @ vectors.T).max(axis=0)
    ends = vectors * reach.clip(0.35 * max(*reach, _spread(board)))[:, None]
    lines = np.array([-ends, ends]).swapaxes(0, 1)
    return [
        Layer("first axis", lines[:1], labels={0: board.component(0)}),
        Layer("second axis", lines[1:], labels={0: board.component(1)}),
    ]


def _residuals(points: Array, direction: Array, legend: Slot | None = None) -> Layer:
    feet = np.outer(points @ direction, direction)
    return Layer("residuals", np.stack([points, feet], axis=1), legend)


def _degeneracy(spreads: Array, second: Slot) -> list[Sentence]:
    if not spreads[1]:
        return [say("figures.flat", component=second)]
    if spreads[1] < HAIRLINE * spreads[0]:
        return [say("figures.thin", component=second)]
    return [] if retention.exceeds(spreads, spreads[1])[0] else [say("figures.round")]


def _variable_title(board: Board, j: int) -> Slot:
    """A letter already stands for the variable as analysed, but the user's name does not."""
    name, data, named = board.label(j), board.problem.data, board.problem.names
    if named and data and data.transform:
        name = say(f"figures.{data.transform}", name=name)
    if board.variable == letters.z:
        return say("figures.standardised", name=name) if named else name
    return say("figures.centred", name=name) if board.solution.has_means else name


# The plane of the first two components.


def biplot(board: Board) -> None:
    """Scores and weights; for a matrix, which has no scores, the loadings."""
    if len(board.values) > 1:
        board.add(_loadings(board) if board.problem.data is None else _biplot(board))


def _biplot(board: Board) -> Figure:
    weights = floats(board.solution.eigenvectors[:2]).T
    scores = _sample(board) @ weights
    stretch = _round_down(max(_lengths(scores).max(), _spread(board)) / _lengths(weights).max())
    groups, point_notes = _observations(board, scores, MOST_NAMED)
    arrows, arrow_notes = _arrows(board, weights * float(stretch))
    new = _new_point(board)
    layers = (*groups, *arrows, *([] if new is None else [_marked_new(new @ weights)]))
    first, second = board.component(0), board.component(1)
    caption = [
        say("figures.biplot", first=first, second=second),
        say("figures.unstretched")
        if stretch == 1
        else say("figures.stretched", factor=numeral(stretch)),
        *([] if board.values[1] > 0 else [say("figures.flat", component=second)]),
        *point_notes,
        *arrow_notes,
    ]
    weighted = tuple(say("figures.weight", component=name) for name in (first, second))
    plot = Plot(_component_titles(board, "score"), layers, None, False, float(stretch), weighted)
    alt = say("figures.biplot_alt", count=len(scores), **_described(board, weights))
    return Figure("biplot", Paragraph(tuple(caption)), alt, plot)


def _loadings(board: Board) -> Figure:
    loadings = floats(board.solution.loadings[:2]).T
    undefined = np.isnan(loadings)
    tips = np.where(undefined, 0.0, loadings)
    arrows, notes = _arrows(board, tips)
    caption = [say("figures.loadings", first=board.component(0), second=board.component(1))]
    if undefined[:, 1].all():
        caption.append(say("figures.undefined_component", component=board.component(1)))
    plot = Plot(_component_titles(board, "loading"), (Layer("guide", CIRCLE[None]), *arrows))
    alt = say("figures.loadings_alt", **_described(board, tips))
    return Figure("loadings", Paragraph((*caption, *notes)), alt, plot)


def _arrows(board: Board, tips: Array) -> tuple[list[Layer], list[Sentence]]:
    """The longest arrows with their names, and faint lines for the rest."""
    order = _longest_first(tips)
    order = order[tips[order].any(axis=1)]
    named, rest = order[:MOST_ARROWS], order[MOST_ARROWS:]
    faint = rest[:: len(rest) // MOST_FAINT_ARROWS + 1]
    strokes = np.stack([0 * tips, tips], axis=1)
    labels = {place: board.label(j) for place, j in enumerate(named.tolist())}
    layers = [
        Layer("other variables", strokes[faint]),
        Layer("variables", strokes[named], labels=labels),
    ]
    notes = [say("figures.no_arrow")] if len(order) < board.size else []
    if len(rest):
        notes.append(say("figures.longest", named=len(named), count=len(order)))
        whole = len(faint) == len(rest)
        notes.append(say("figures.faint") if whole else say("figures.few", count=len(faint)))
    elif len(named) > FEW_ARROWS:
        notes.append(say("figures.arrows_named"))
    return layers, notes


def _component_titles(board: Board, what: str) -> tuple[Slot, Slot]:
    across, up = (
        say(f"figures.{what}", component=board.component(k), share=board.share_percent(k))
        for k in (0, 1)
    )
    return across, up


def _described(board: Board, tips: Array) -> dict[str, Slot]:
    """For those who cannot see the arrows: which of them reaches farthest each way."""
    across, up = (board.label(j) for j in abs(tips).round(9).argmax(axis=0).tolist())
    return {"first": board.component(0), "second": board.component(1), "across": across, "up": up}


def _round_down(size: float) -> Fraction:
    """To one significant digit."""
    unit = Fraction(10) ** floor(log10(size))
    return max(Fraction(size) // unit, 1) * unit


# The bivariate case.


def shares_against_r(board: Board, r: float | None) -> None:
    """Both shares in percent for every correlation, with `r` marked if it is a number."""
    corners = np.array([-1.0, 0.0, 1.0])
    first, second = (say("figures.share_of", component=board.component(k)) for k in (0, 1))
    layers = [
        Layer("first share", _curve(corners, 50 * (1 + abs(corners))), first),
        Layer("second share", _curve(corners, 50 * (1 - abs(corners))), second),
    ]
    caption = [say("figures.shares")]
    if r is not None:
        shares = np.array([[r, 50 * (1 + abs(r))], [r, 50 * (1 - abs(r))]])
        labels: dict[int, Slot] = {k: board.share_percent(k) for k in range(2 if r else 1)}
        layers.insert(0, Layer("guide", _curve([r, r], [0, 100])))
        layers.append(Layer("marked", shares[:, None], say("figures.example"), labels))
        caption.append(say("figures.shares_marked"))
    titles = say("figures.correlation", r=letters.r), say("figures.share")
    plot = Plot(titles, tuple(layers), ((-1.05, 1.05), (-5, 105)))
    board.add(Figure("shares", Paragraph(tuple(caption)), say("figures.shares_alt"), plot))


# What several figures show.


def _sample(board: Board) -> Array:
    assert board.problem.data is not None
    return board.solution.analysed(floats(board.problem.data.sample.values))


def _observations(board: Board, points: Array, most: int) -> tuple[list[Layer], list[Sentence]]:
    """The sample at `points`: in groups if its labels repeat, and otherwise `most` are named."""
    data = board.problem.data
    assert data is not None
    labels, count = data.sample.labels, len(points)
    notes = [say("figures.sampled", shown=count, count=data.count)] if count < data.count else []
    groups = dict.fromkeys(labels or ())
    if labels and len(groups) <= min(MOST_GROUPS, 2 * count / 3):
        members = np.array(labels, object)
        return [
            Layer("observations", points[members == name, None], name or say("common.none"))
            for name in groups
        ], notes
    names: dict[int, Slot] = {}
    outermost = _longest_first(points)[: count if count <= most else OUTERMOST].tolist()
    if labels:
        names = {i: labels[i] for i in outermost if labels[i]}
        notes.append(say("figures.named" if count <= most else "figures.outermost"))
    elif count <= min(most, MOST_NUMBERED):
        names = {i: int(data.sample.numbers[i]) for i in outermost}
        notes.append(say("figures.numbered"))
    return [Layer("observations", points[:, None], labels=names)], notes


def _new_point(board: Board) -> Array | None:
    point = board.problem.project
    return None if point is None else board.solution.analysed(floats(point))[None]


def _marked_new(point: Array) -> Layer:
    return Layer("marked", point[:, None], say("figures.new_point"))


def _spread(board: Board) -> float:
    """A size for the picture even if every sampled row lies at the mean."""
    return sqrt(board.values[0])


def _curve(across: Array | Sequence[float], up: Array | Sequence[float]) -> Array:
    return np.array([across, up], float).T[None]


def _lengths(points: Array) -> Array:
    lengths: Array = np.hypot(*points.T)
    return lengths


def _longest_first(points: Array) -> Array:
    """Lengths that differ only by rounding error keep their order, on any machine."""
    lengths = _lengths(points)
    return np.argsort(-(lengths / (lengths.max() or 1)).round(9), kind="stable")
