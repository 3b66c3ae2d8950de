"""--at: the figures at one value of the parameters, to end a walkthrough with."""

from pcaexplain.derivations.board import Board, Style, listing
from pcaexplain.derivations.components import share_out, write_components
from pcaexplain.derivations.decomposition import vector_table
from pcaexplain.derivations.family import FamilyBoard, show_case
from pcaexplain.derivations.projection import project
from pcaexplain.derivations.scaling import show_matrix
from pcaexplain.document.lesson import Lesson
from pcaexplain.document.parts import Listing, Section, say
from pcaexplain.notation import terms as t
from pcaexplain.notation.pen import Pen
from pcaexplain.pca.cases import Family
from pcaexplain.pca.problem import Problem
from pcaexplain.pca.solution import Solution


def values_given(lesson: Lesson, general: Problem) -> Listing:
    write = Pen(decimals=True).given
    return listing(
        lesson.define(name, write(value))
        for name, value in general.at.items()
        if isinstance(name, t.Term)
    )


def figures_at(general: Problem, solution: Solution, style: Style) -> list[Section]:
    board = Board(solution, style)
    board.section("family.at_title", values=values_given(board, general))
    board.step("family.at")
    show_matrix(board, board.M, solution.matrix, typed=False)
    board.step("family.at_vectors")
    board.ground(board.matrix * board.vectors, "=", board.vectors * board.spectrum)
    board.ground(t.Value(board.values[:-1]), "≥", t.Value(board.values[1:]))
    vector_table(board)
    write_components(board)
    share_out(board)
    if solution.problem.project is not None:
        project(board, solution.problem.project)
    return board.finish(say("family.at"), []).sections


def cases_at(general: Problem, family: Family, style: Style) -> list[Section]:
    """When some parameters are still letters."""
    board = FamilyBoard(family, style)
    board.section("family.at_title", values=values_given(board, general))
    board.step("family.at")
    board.show(board.define(board.M, board.entries(family.matrix)))
    for case in family.cases:
        show_case(board, case._replace(pairs=[pair._replace(source=None) for pair in case.pairs]))
    return board.finish(say("family.at"), []).sections
