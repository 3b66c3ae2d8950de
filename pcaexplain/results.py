"""A solution's figures, for Python and for JSON."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import sympy

from pcaexplain.algebra.expressions import has_closed_form, to_sympy
from pcaexplain.algebra.matrices import Array
from pcaexplain.algebra.ranges import COMPARE
from pcaexplain.derivations.bivariate_cases import Case
from pcaexplain.notation.exact import Exact
from pcaexplain.notation.scope import Scope
from pcaexplain.notation.terms import Relation
from pcaexplain.pca.arrays import floats
from pcaexplain.pca.solution import Solution

MOST_IN_JSON_MATRIX = 100  # variables
EXACT_STAGES = ("matrix", "eigenvalues", "eigenvectors", "proportions", "cumulative")


class Values(dict[str, Any]):
    """A dictionary whose entries are attributes too."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


class Result:
    """NumPy arrays of floats. `eigenvectors` and `loadings` have one row for each component."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self.matrix = _copy(solution.matrix)
        self.eigenvalues = _copy(solution.eigenvalues)
        self.eigenvectors = _copy(solution.eigenvectors)
        self.proportions = _copy(solution.proportions)
        self.cumulative = _copy(solution.cumulative)
        self.loadings = _copy(solution.loadings)
        self.keep = solution.keep
        self.projection = _projection(solution)

    @cached_property
    def exact(self) -> Values | None:
        """Lists of SymPy values, or None when the problem was solved in floating point."""
        return Values(self._exactly(to_sympy)) if self._solution.is_exact else None

    def _exactly(self, write: Callable[[Any], Any]) -> dict[str, Any]:
        return {name: _each(write, getattr(self._solution, name)) for name in EXACT_STAGES}

    def as_json(self) -> dict[str, Any]:
        found = {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        if len(self.matrix) > MOST_IN_JSON_MATRIX:
            del found["matrix"]
        extra = {"projection": _lists(self.projection)} if self.projection else {}
        inexact = {"eigenvalues": [None] * len(self.eigenvalues)}
        exact = self._exactly(_closed_form) if self._solution.is_exact else inexact
        return {**_lists(found), "keep": self.keep, **extra, "exact": exact}

    def __repr__(self) -> str:
        return f"Result(eigenvalues={self.eigenvalues!r}, proportions={self.proportions!r}, ...)"


def _copy(array: Array) -> Array:
    return floats(array) + 0.0  # which also turns −0.0 into 0.0


def _projection(solution: Solution) -> Values | None:
    if (point := solution.problem.project) is None:
        return None
    scores = solution.scores_of(point)
    rebuilt = solution.restored(solution.rebuilt(scores))
    return Values(point=_copy(point), scores=_copy(scores), reconstruction=_copy(rebuilt))


def _lists(arrays: dict[str, Array]) -> dict[str, Any]:
    return {
        name: (np.where(np.isnan(a), None, a) if np.isnan(a).any() else a).tolist()  # type: ignore[call-overload]
        for name, a in arrays.items()
    }


def _each(write: Callable[[Any], Any], array: Array) -> list[Any]:
    return [_each(write, row) if array.ndim > 1 else write(row) for row in array]


def _closed_form(value: Any) -> str | None:
    return str(to_sympy(value)) if has_closed_form(value) else None


def case_values(case: Case) -> Values:
    """One case of a problem with parameters, in SymPy values."""
    stages = ("eigenvalues", "eigenvectors", "proportions")
    found = {name: _each(to_sympy, getattr(case.solution, name)) for name in stages}
    return Values(when=_condition(case.when), **found)


def _condition(relation: Relation) -> Any:
    meaning, compare = Exact(Scope()), COMPARE | {"=": sympy.Eq, "≠": sympy.Ne}
    return sympy.And(
        *(
            compare[sign](to_sympy(meaning(left)), to_sympy(meaning(right))).canonical
            for left, sign, right in relation.links
        )
    )


def as_strings(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: as_strings(inner) for name, inner in value.items()}
    return list(map(as_strings, value)) if isinstance(value, list) else str(value)
