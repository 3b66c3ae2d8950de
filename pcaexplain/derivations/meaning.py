"""What the result means, in the user's own names for the variables."""

from fractions import Fraction

import numpy as np

from pcaexplain.algebra.arrays import floats
from pcaexplain.derivations.board import MOST_NAMED, Board
from pcaexplain.derivations.components import loading_formula
from pcaexplain.derivations.eigenvalues import ties
from pcaexplain.document.parts import Listing, Sentence, say
from pcaexplain.notation import terms as t

STRONG = 0.5  # the size of loading at which a variable is named
MOST_DESCRIBED = 3


def interpret(board: Board) -> None:
    board.section("meaning.title")
    keep = board.solution.keep
    described = [
        k
        for k in range(min(max(keep, 2), MOST_DESCRIBED, len(board.values)))
        if board.values[k] > 0
    ]
    board.step("meaning.opening", threshold=board.pen.figure(Fraction(STRONG)))
    for k in described:
        share = board.share_percent(k)
        board.say(
            "meaning.component", component=board.component(k), share=share, link=_link(board, k)
        )
    if any(len(group) > 1 and group[0] in described for group in ties(board)):
        board.say("meaning.tie")
    if keep == board.size:
        board.step("meaning.keep_all")
        return
    share = board.running_percent(keep - 1)
    if keep == 1:
        board.step("meaning.keep_one", variables=board.size, share=share)
    else:
        board.step("meaning.keep", count=keep, variables=board.size, share=share)


def _link(board: Board, k: int) -> Sentence:
    """How component k moves with the variables that it is strongly correlated with."""
    loadings = np.nan_to_num(floats(board.solution.loadings[k]))
    ranked = np.argsort(-abs(loadings).round(12), kind="stable")
    printed = loadings[ranked].round(board.digits)  # so that the words agree with the table
    rising, falling = (ranked[sign * printed >= STRONG].tolist() for sign in (1, -1))
    for j in rising[-1:]:
        board.ground(loading_formula(board, k, j), ">", 0)
    for j in falling[-1:]:
        board.ground(loading_formula(board, k, j), "<", t.as_term(0))
    up, down = _named(board, rising), _named(board, falling)
    if rising and falling:
        return say("meaning.contrast", rising=up, falling=down)
    if len(rising) == board.size:
        return say("meaning.overall", rising=up)
    if rising or falling:
        return say("meaning.rises", rising=up) if rising else say("meaning.falls", falling=down)
    return say("meaning.weak", closest=board.label(int(ranked[0])))


def _named(board: Board, ranked: list[int]) -> Listing:
    """In the table's order, unless there is room only for the strongest."""
    return board.labels(sorted(ranked) if len(ranked) <= MOST_NAMED + 1 else ranked)
