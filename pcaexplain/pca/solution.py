"""The stages of a principal component analysis, each declared once and worked out on demand."""

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from pcaexplain.algebra.matrices import Array
from pcaexplain.algebra.numbers import Algebraic
from pcaexplain.pca import retention
from pcaexplain.pca.arrays import floats, is_exact, roots, together
from pcaexplain.pca.exact_solver import Eigenspace, eigenspaces, is_affordable
from pcaexplain.pca.numeric_solver import Spectrum, decompose
from pcaexplain.pca.problem import Problem, has_unit_diagonal

NEGLIGIBLE = 1e-13  # in a unit vector of floats
DWARFING = 4  # times the next largest variance


class Solution:
    """Vectors, loadings and scores have one row for each component."""

    def __init__(self, problem: Problem, **given: Any) -> None:
        """Stages that are `given` are taken as they are, and the later ones follow from them."""
        self.problem = problem
        self.__dict__.update(given)

    @cached_property
    def covariance(self) -> Array:
        if self.problem.sd is None:
            return self.problem.matrix
        matrix, sd = together(self.problem.matrix, self.problem.sd)
        scaled: Array = matrix * np.outer(sd, sd)
        return scaled

    @cached_property
    def sd(self) -> Array:
        return roots(np.diag(self.covariance))

    @property
    def has_means(self) -> bool:
        return self.problem.mean is not None

    @cached_property
    def mean(self) -> Array:
        given = self.problem.mean
        return np.full(self.problem.size, Fraction(0)) if given is None else given

    @cached_property
    def matrix(self) -> Array:
        """The one that is analysed."""
        if not self.problem.standardize:
            return self.covariance
        correlation: Array = self.covariance / self.sd / self.sd[:, None]
        if not is_exact(correlation):
            correlation = (correlation + correlation.T) / 2
            np.fill_diagonal(correlation, 1)
        return correlation

    @cached_property
    def is_correlation(self) -> bool:
        return has_unit_diagonal(self.matrix)

    @cached_property
    def is_exact(self) -> bool:
        return is_affordable(self.matrix)

    @cached_property
    def eigenspaces(self) -> list[Eigenspace]:
        return eigenspaces(self.matrix)

    @cached_property
    def spectrum(self) -> Spectrum:
        return decompose(floats(self.matrix))

    @cached_property
    def eigenvalues(self) -> Array:
        if not self.is_exact:
            return self.spectrum.values
        return np.array([space.value for space in self.eigenspaces for _ in space.directions])

    def block_of(self, component: int) -> list[int]:
        """The variables that an exact component is made from."""
        return [space.block for space in self.eigenspaces for _ in space.directions][component]

    @cached_property
    def directions(self) -> Array:
        """Exact eigenvectors before they are scaled to length 1."""
        return np.array([u for space in self.eigenspaces for u in space.directions])

    @cached_property
    def eigenvectors(self) -> Array:
        if self.is_exact:
            unit = self.directions / roots((self.directions**2).sum(axis=1))[:, None]
        else:
            unit = np.where(abs(self.spectrum.vectors) > NEGLIGIBLE, self.spectrum.vectors, 0.0)
        return np.array([v if next(filter(None, v)) > 0 else 0 - v for v in unit])

    @cached_property
    def mixes_exactly(self) -> bool:
        """Whether a sum over several components is cheap: no vector has roots in a denominator."""
        entries = self.eigenvectors.flat
        return self.is_exact and all(x.bottom.integer for x in entries if isinstance(x, Algebraic))

    @cached_property
    def total(self) -> Array:
        """The total variance, as an array of one so that it keeps its kind."""
        return together(np.diag(self.matrix).sum(keepdims=True), self.eigenvalues)[0]

    @cached_property
    def proportions(self) -> Array:
        return self.eigenvalues / self.total

    @cached_property
    def cumulative(self) -> Array:
        running = np.cumsum(self.proportions)
        running[-1] = retention.like(running, Fraction(1))
        return running

    @cached_property
    def loadings(self) -> Array:
        """Correlations of components with variables; NaN where either has no variance."""
        vectors, variances = together(self.eigenvectors, np.diag(self.matrix))
        live, varied = self.eigenvalues > 0, variances > 0
        found = np.full(vectors.shape, np.nan, vectors.dtype)
        scaled = vectors[live][:, varied] * roots(self.eigenvalues[live])[:, None]
        found[np.ix_(live, varied)] = scaled / roots(variances[varied])
        return found

    @cached_property
    def dominant_variable(self) -> int | None:
        """One whose variance dwarfs the others', so that it takes over the first component."""
        variances = floats(np.diag(self.matrix))
        j = int(np.argmax(variances))
        dwarfs = len(variances) > 1 and variances[j] > DWARFING * np.delete(variances, j).max()
        return j if dwarfs and float(self.eigenvectors[0, j]) ** 2 > 0.75 else None

    @cached_property
    def keep(self) -> int:
        return self.problem.keep or retention.enough_for(retention.TARGETS[1], self.cumulative)

    def analysed(self, points: Array) -> Array:
        """Points in the original units, centred and (if asked) standardised."""
        points, mean, sd = together(points, self.mean, self.sd)
        return (points - mean) / sd if self.problem.standardize else points - mean

    def scores_of(self, points: Array) -> Array:
        vectors, analysed = together(self.eigenvectors, self.analysed(points))
        return vectors @ analysed.T

    def rebuilt(self, scores: Array) -> Array:
        """What the kept components give back, on the analysed scale."""
        kept, vectors = together(scores[: self.keep], self.eigenvectors[: self.keep])
        if not self.mixes_exactly:
            kept, vectors = floats(kept), floats(vectors)
        return kept.T @ vectors

    def restored(self, analysed: Array) -> Array:
        """The inverse of `analysed`."""
        analysed, mean, sd = together(analysed, self.mean, self.sd)
        return (analysed * sd if self.problem.standardize else analysed) + mean
