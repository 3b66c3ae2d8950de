"""One student's problem, as a key holds it."""

from typing import NamedTuple, cast

from pcaexplain.pca.problem import Problem
from pcaexplain.reading.problems import Options, data_problem, matrix_problem


class Exercise(NamedTuple):
    id: str  # the student's, or a running number
    given: str  # "matrix" or "data"
    rows: str  # separated by ;
    asks: tuple[str, ...]  # the names of the answers, in the order of the working
    standardize: bool = False
    divisor: str | None = None
    keep: int | None = None
    name: str = ""  # the student's, if the roster has it
    logins: tuple[str, ...] = ()  # their usernames and email addresses, likewise

    @property
    def problem(self) -> Problem:
        options = {"standardize": self.standardize, "divisor": self.divisor, "keep": self.keep}
        read = matrix_problem if self.given == "matrix" else data_problem
        return read(self.rows, cast(Options, options))

    @property
    def options(self) -> list[str]:
        """As they are typed on the command line."""
        return [
            *(["--standardize"] if self.standardize else []),
            *(["--divisor", self.divisor] if self.divisor else []),
            *(["--keep", str(self.keep)] if self.keep else []),
        ]
