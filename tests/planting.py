"""Seeded homework with known verdicts, worked in plain NumPy and never by the checker's code."""

import re
import shlex
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import numpy as np

ACCEPTED = {"correct", "rounding"}
REJECTED = {"wrong", "convention"}
NOISE = 1e-7
SCALINGS = [{}, {}, {"standardize": True}, {"standardize": False}]
DIVISORS = [{}, {}, {"divisor": "n"}, {"divisor": "n-1"}]

# Causes that are replayed, and so can show in any later answer.
REPLAYED = [
    *["divisor", "no-divisor", "mixed-divisor", "other-matrix", "not-centred"],
    *["variables-in-rows", "matrix-as-data"],
    *["determinant-sign", "off-diagonal-unsquared", "negated-roots"],
    *["unsorted", "sdev-for-variance", "singular-values"],
    *["not-normalised", "loadings", "entry-sign", "transposed"],
    *["shares-of-sdev", "cumulative-for-single", "whitened", "mean-not-restored"],
]
PAIRS = [
    *[(cause, "unsorted") for cause in ["divisor", "no-divisor", "mixed-divisor", "other-matrix"]],
    *[(cause, "sdev-for-variance") for cause in ["divisor", "other-matrix", "unsorted"]],
    *[("other-matrix", cause) for cause in ["divisor", "loadings", "shares-of-sdev"]],
    ("not-centred", "divisor"),
    ("unsorted", "not-normalised"),
]
FEEDS = {
    "mean": ["matrix", "scores1"],
    "matrix": ["polynomial", "eigenvalues", "v1", "proportions"],
    "polynomial": ["eigenvalues"],
    "eigenvalues": ["sdev", "v1", "proportions", "cumulative"],
    "proportions": ["cumulative"],
    "v1": ["loadings1", "scores1", "reconstruction"],
    "scores1": ["reconstruction"],
}


class Problem(NamedTuple):
    kind: str
    rows: np.ndarray
    options: dict

    @property
    def text(self):
        if self.kind == "r":
            return f"{self.rows[0, 1]:g}"
        return "; ".join(" ".join(f"{x:.12g}" for x in row) for row in self.rows)

    @property
    def keywords(self):
        return {self.kind: self.text, **self.options}

    @property
    def arguments(self):
        words = [f"--{self.kind}", self.text]
        for name, value in self.options.items():
            flag = [f"--{name}"] if value else [f"--no-{name}"]
            words += flag if isinstance(value, bool) else [*flag, str(value)]
        return words


class Homework(NamedTuple):
    """`verdicts` has those allowed for each wrong answer; any other answer is right."""

    problem: Problem
    lines: list
    verdicts: dict
    causes: tuple = ()

    @property
    def command(self):
        answers = [word for line in self.lines for word in ("-a", line)]
        return shlex.join(["pcaexplain", "check", *self.problem.arguments, *answers])


def pick(random, choices):
    choices = list(choices)
    return choices[random.integers(len(choices))]


# Problems


def any_problem(random):
    return pick(random, [bivariate, covariances, covariances, observations, observations])(random)


def bivariate(random):
    r = pick(random, [random.integers(-10, 11) / 10, random.integers(-99, 100) / 100])
    return Problem("r", np.array([[1, r], [r, 1]]), {})


def covariances(random):
    rows = pick(random, [whole, decimal, tied, singular, blocks])(random, size(random))
    options = pick(random, SCALINGS) if rows.diagonal().all() else {}
    return Problem("matrix", rows.astype(float), options)


def observations(random):
    n, p = pick(random, [random.integers(3, 8), random.integers(3, 41)]), size(random)
    rows = random.normal(size=(n, p)) @ random.normal(size=(p, p)) * pick(random, [1, 3, 20])
    rows = (rows + random.integers(-5, 20, p)).round(pick(random, [0, 0, 1, 2])) + 0.0
    if not rows.std(0).all():
        return observations(random)
    options = pick(random, SCALINGS) | pick(random, DIVISORS)
    return Problem("data", rows, options | {"keep": int(random.integers(1, min(n - 1, p)))})


def size(random):
    return pick(random, [2, 2, 2, 3, 3, 4, 5])


def whole(random, p):
    factor = random.integers(-3, 4, (p + 1, p))
    return factor.T @ factor + np.diag(random.integers(1, 3, p))


def decimal(random, p):
    sample = random.normal(size=(p + 6, p)) * 10.0 ** random.integers(0, 2, p)
    return (np.cov(sample.T) + 0.1 * np.eye(p)).round(2) + 0.0


def tied(random, p):
    vector = random.integers(-2, 3, p)
    return random.integers(1, 4) * np.eye(p) + np.outer(vector, vector)


def singular(random, p):
    factor = random.integers(-3, 4, (max(1, p - random.integers(1, 3)), p))
    factor[0, 0] = 2
    return factor.T @ factor


def blocks(random, p):
    groups = random.integers(0, 2, p)
    return whole(random, p) * (groups == groups[:, None])


# The student


class Student:
    """Works a problem, making the mistakes in `causes` and carrying on from what `hand` writes.

    Any basis of a tie is right, so unless `ties` is set those vectors, and all that follows from
    them, are left out of `answers`.
    """

    def __init__(self, problem, seed=0, causes=(), hand=lambda name, value: value, ties=False):
        self.problem, self.causes, self.hand, self.ties = problem, causes, hand, ties
        self.seed, self.variant = seed, seed % 2
        self.table, self.written = None, {}
        with np.errstate(all="ignore"):
            matrix = self.write("matrix", self.matrix())
            values, vectors = self.components(matrix)
            self.variances(values)
            self.directions(matrix, values, self.misread(values, vectors))
        self.answers = {name: x for name, x in self.written.items() if np.isfinite(x).all()}

    @property
    def random(self):
        """Afresh each time, so that adding one mistake does not change how another is made."""
        return np.random.default_rng(self.seed)

    def did(self, cause):
        return cause in self.causes

    def write(self, name, value):
        self.written[name] = self.hand(name, value)
        return self.written[name]

    def matrix(self):
        rows, options = self.problem.rows, self.problem.options
        standardize = options.get("standardize", False) != self.did("other-matrix")
        if self.problem.kind == "data":
            return self.covariance(rows.T if self.did("variables-in-rows") else rows, standardize)
        if self.did("matrix-as-data"):
            rows = np.cov(rows.T)
        sd = np.sqrt(rows.diagonal())
        return rows / np.outer(sd, sd) if standardize else rows

    def covariance(self, rows, standardize):
        n = len(rows)
        by_n = (self.problem.options.get("divisor") == "n") != self.did("divisor")
        self.divisor = scaling = n if by_n else n - 1
        if self.did("mixed-divisor") and standardize:
            self.divisor, scaling = (n, n - 1) if self.variant else (n - 1, n)
        self.mean = self.write("mean", rows.mean(0))
        self.sd = np.sqrt(((rows - self.mean) ** 2).sum(0) / scaling) if standardize else 1
        if self.did("not-centred") and self.variant and not standardize:
            self.mean = 0
        self.centred = (rows - self.mean) / self.sd
        self.table = rows / self.sd if self.did("not-centred") else self.centred
        return self.centred.T @ self.centred / (1 if self.did("no-divisor") else self.divisor)

    def components(self, matrix):
        values, vectors = spectrum(np.nan_to_num(matrix), self.random, self.ties)
        if not np.isfinite(matrix).all():
            return values * np.nan, vectors * np.nan
        order = np.arange(len(values))
        if self.did("unsorted"):
            order = order[::-1] if self.variant else self.random.permutation(order)
        own = self.write("eigenvalues", self.roots(matrix, values)[order])
        if len(own) == 2 and matrix[0, 1] and (own != values[order]).any():
            # By hand, a vector comes from the first equation, which any λ can satisfy.
            return own, unit(np.array([[matrix[0, 1], x - matrix[0, 0]] for x in own]))
        return own, vectors[order]

    def roots(self, matrix, values):
        right = np.poly(values)
        polynomial = right.copy()
        if len(matrix) == 2:
            (a, b), (_, d) = matrix
            if self.did("determinant-sign"):
                polynomial[2] = a * d + b * b
            if self.did("off-diagonal-unsquared"):
                polynomial[2] = a * d - b
        polynomial = self.write("polynomial", polynomial)
        if (polynomial == right).all():
            return values
        roots = np.roots(polynomial)
        return values * np.nan if np.iscomplex(roots).any() else np.sort(roots.real)[::-1]

    def variances(self, values):
        sdev = self.write("sdev", np.sqrt(np.where(values < -NOISE, np.nan, values.clip(0))))
        weights = sdev if self.did("shares-of-sdev") else values
        shares = self.write("proportions", weights / weights.sum())
        cumulative = self.write("cumulative", shares.cumsum())
        if self.did("cumulative-for-single"):
            self.written |= {"proportions": cumulative, "cumulative": shares}
        if self.did("sdev-for-variance"):
            self.write("eigenvalues", sdev)
        if self.did("negated-roots"):
            self.write("eigenvalues", -values[::-1] if self.variant else -values)
        if self.table is not None and np.isfinite(self.centred).all():
            singular = self.write("singular_values", np.linalg.svdvals(self.centred))
            if self.did("singular-values"):
                self.write("eigenvalues", singular ** (1 + self.variant))

    def misread(self, values, vectors):
        if self.did("transposed"):
            vectors = (vectors[::-1] if self.variant else vectors).T
        if self.did("not-normalised"):
            # One entry is set to 1, or the vector is left as the elimination gave it.
            entry = vectors[:, [pick(self.random, [0, -1])]]
            entry[abs(entry) < 0.01] = np.nan
            vectors = vectors / entry if self.variant else vectors * self.random.uniform(1.5, 20)
        if self.did("loadings"):
            vectors = vectors * np.sqrt(positive(values))[:, None]
        if self.did("entry-sign"):
            vectors = vectors.copy()
            vectors[0, self.random.integers(len(values))] *= -1
        return vectors

    def directions(self, matrix, values, vectors):
        sdev, parts = np.sqrt(positive(values)), []
        for k, vector in enumerate(vectors[: len(self.problem.rows)]):
            vector = self.write(f"v{k + 1}", vector)
            self.write(f"loadings{k + 1}", vector * sdev[k] / np.sqrt(matrix.diagonal()))
            if self.table is not None:
                scores = self.table @ vector / (sdev[k] if self.did("whitened") else 1)
                parts.append(np.outer(self.write(f"scores{k + 1}", scores), vector))
        if parts:
            mean = 0 if self.did("mean-not-restored") else self.mean
            kept = sum(parts[: self.problem.options["keep"]])
            self.write("reconstruction", kept * self.sd + mean)


def spectrum(matrix, random, ties):
    """Descending eigenvalues, and vectors in rows, with any signs and any basis of a tie."""
    values, columns = np.linalg.eigh(matrix)
    values, vectors = values[::-1], columns.T[::-1].copy()
    for group in eigenspaces(values):
        turn = np.linalg.qr(random.normal(size=(len(group), len(group)))).Q
        vectors[group] = turn @ vectors[group] if ties or len(group) == 1 else np.nan
    return values, vectors * random.choice([-1, 1], (len(values), 1))


def eigenspaces(values):
    gaps = -np.diff(values) > 1e-12 * values[0]
    return np.split(np.arange(len(values)), np.flatnonzero(gaps) + 1)


def positive(values):
    return np.where(values > 1e-10 * values.max(), values, np.nan)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


# What shows at the digits typed


def shows(name, typed, places, right):
    """Whether some figure is further from `right` than the rules of rounding allow."""
    if right is None:
        return False
    if typed.shape[1:] != right.shape[1:] or len(typed) > len(right):
        return True
    right = right[: len(typed)]
    # Two units from the rounded value are up to two and a half from the true one.
    slack = {0: 0.05 * np.maximum(abs(right), abs(typed)), 1: 0.1}.get(places, 2.5 / 10**places)
    slack = slack + NOISE * max(1, abs(right).max())
    signs = [1, -1] if re.fullmatch(r"(v|loadings|scores)\d|polynomial", name) else [1]
    return all((abs(typed - sign * right) > slack).any() for sign in signs)


def nudged(random, name, value, step):
    """One figure changed; in a covariance matrix, its mirror image too."""
    change = np.zeros(value.shape)
    change.flat[random.integers(name == "polynomial", value.size)] = step * pick(random, [-1, 1])
    return value + (change + change.T if name == "matrix" else change)


def blunder(random, name, value):
    return nudged(random, name, value, random.uniform(0.1, 0.4) * abs(value).max())


# Writing


def listed(value, figure, comma=", "):
    if np.ndim(value) == 2:
        return "; ".join(listed(row, figure, " ") for row in value)
    return comma.join(map(figure, value))


def line(name, value, places):
    return f"{name} = {listed(value.round(places) + 0.0, f'{{:.{places}f}}'.format)}"


def cut(x, places):
    return f"{x:.20f}"[: places - 20]


def rational(x):
    near = Fraction(x).limit_denominator(2000)
    return near if abs(near - x) < 1e-13 * min(max(1, abs(x)), 100) else None


def exact(random, x):
    """A fraction or a surd, in any of its forms, or a blank if x is neither."""
    sign, ratio, square = "-" if x < -1e-13 else "", rational(abs(x)), rational(x * x)
    if ratio is not None:
        forms = ["{a}/{b}", r"\frac{{{a}}}{{{b}}}", "{a}00/{b}00"] if ratio % 1 else ["{a}"]
    elif ratio := square:
        forms = ["sqrt({a}/{b})", "√{a}/√{b}", "sqrt({ab})/{b}", r"\frac{{{a}}}{{\sqrt{{{ab}}}}}"]
    else:
        return "?"
    a, b = ratio.as_integer_ratio()
    return sign + pick(random, forms).format(a=a, b=b, ab=a * b)


def in_lambda(random, coefficients, figure):
    letter, power = pick(random, [("λ", "^"), ("lambda", "^"), ("λ", "**")])
    powers = ["", f" {letter}", *(f" {letter}{power}{k}" for k in range(2, len(coefficients)))]
    return total(coefficients, powers[::-1], figure) + pick(random, ["", " = 0"])


def total(weights, terms, figure):
    parts = [figure(weight) + term for weight, term in zip(weights, terms, strict=True)]
    return " + ".join(parts).replace("+ -", "- ")


# Right answers


def sheet(random):
    """A few right answers, from one student."""
    problem = any_problem(random)
    answers = Student(problem, random.integers(2**32), ties=True).answers
    names = random.permutation(list(answers))[: random.integers(1, 5)]
    return problem, {str(name): answers[name] for name in names}


def written(random, figure, comma=", "):
    problem, answers = sheet(random)
    lines = [f"{name} = {listed(value, figure, comma)}" for name, value in answers.items()]
    return Homework(problem, lines, {})


def any_digits(random):
    return written(random, f"{{:.{random.integers(1, 17)}f}}".format, pick(random, [", ", " "]))


def scientific(random):
    return written(random, f"{{:.{random.integers(2, 16)}e}}".format)


def cut_off(random):
    places, dots = random.integers(1, 9), pick(random, ["", "...", "…"])
    return written(random, lambda x: cut(round(x, 11), places) + dots)


def whole_numbers(random):
    return written(random, lambda x: f"{x:.0f}" if abs(round(x) - x) < abs(x) / 21 else f"{x:.2f}")


def exact_forms(random):
    problem, answers = sheet(random)
    lines = [f"{name} = {listed(x, lambda x: exact(random, x))}" for name, x in answers.items()]
    lines = [text for text in lines if "?" not in text]
    return lines and Homework(problem, lines, {})


def quadratic_formula(random):
    problem = any_problem(random)
    _, b, *c = Student(problem).answers["polynomial"]
    if len(c) == 1 and (trace := rational(-b)) and (square := rational(b * b - 4 * c[0])):
        roots = ", ".join(f"({trace} {sign} sqrt({square}))/2" for sign in "+-")
        return Homework(problem, [f"eigenvalues = {roots}"], {})


def polynomial(random):
    problem, figure = any_problem(random), f"{{:.{random.integers(2, 7)}f}}".format
    coefficients = Student(problem).answers["polynomial"] * pick(random, [1, -1])
    text = pick(random, [listed(coefficients, figure), in_lambda(random, coefficients, figure)])
    return Homework(problem, [f"polynomial = {text}"], {})


def percentages(random):
    problem, name = any_problem(random), pick(random, ["proportions", "cumulative"])
    figure = f"{{:.{random.integers(1, 4)}f}}{pick(random, ['%', ' %'])}".format
    shares = Student(problem).answers[name]
    return Homework(problem, [f"{name} = {listed(100 * shares, figure)}"], {})


def partial(random):
    problem, answers = sheet(random)
    lines = []
    for name, value in answers.items():
        if value.ndim == 1 and name != "polynomial":
            *first, last = (f"{x:.3f}" for x in value[: random.integers(1, len(value) + 1)])
            lines.append(f"{name} = {', '.join([*(pick(random, [x, '?']) for x in first), last])}")
    return lines and Homework(problem, lines, {})


def other_names(random):
    problem, figure = any_problem(random), "{:.4f}".format
    answers = Student(problem, random.integers(2**32), ties=True).answers
    matrix, values, first = answers["matrix"], answers["eigenvalues"], answers["v1"]
    vectors = np.array([x for name, x in answers.items() if name[0] == "v"])
    letters = ["R"] if np.allclose(matrix.diagonal(), 1) else ["S", "cov", "Matrix"]
    variables = [f" x{j + 1}" for j in range(len(first))]
    lines = [
        f"{pick(random, letters)} = {listed(matrix, figure)}",
        f"{pick(random, ['lambda1', 'λ₁', 'λ1', 'Lambda 1'])} = {values[0]:.4f}",
        f"{pick(random, ['lambda2', 'λ₂'])}={values[1]:.4f}",
    ]
    directions = [
        f"{pick(random, ['e1', 'a1', 'V1', 'v 1'])} = ({listed(first, figure)})",
        f"PC1 = {total(first, variables, figure)}",
        f"eigenvectors = {listed(vectors.T, figure)}",
    ]
    return Homework(problem, [*lines[random.integers(3) :], pick(random, directions)], {})


def basis_of_a_tie(random):
    problem = Problem("matrix", tied(random, random.integers(2, 6)), {})
    answers, places = Student(problem, random.integers(2**32), ties=True).answers, digits(random)
    names = [name for name in answers if name[0] in pick(random, ["v", "vl"])]
    return Homework(problem, [line(name, answers[name], places) for name in names], {})


def carried_forward(random):
    problem, places = any_problem(random), random.integers(2, 5)
    earlier = pick(random, FEEDS)
    chain = ["mean", "matrix", "eigenvalues", "v1", "proportions", "loadings1", "scores1"]
    names = pick(random, [chain, [earlier, pick(random, FEEDS[earlier])]])
    student = Student(problem, hand=lambda name, x: x.round(places) if name in names else x)
    lines = [line(name, x, places) for name, x in student.answers.items() if name in names]
    return len(lines) > 1 and Homework(problem, lines, {})


def named_rule(random):
    problem = pick(random, [bivariate, covariances])(random)
    answers = Student(problem).answers
    enough = [1 + (answers["cumulative"] < share - 1e-12).sum() for share in (0.7, 0.8, 0.9)]
    values = answers["eigenvalues"]
    keep = pick(random, [*enough, (values > values.mean() * (1 - 1e-12)).sum()])
    return Homework(problem, [f"keep = {keep}"], {})


# Wrong answers


def digits(random):
    return pick(random, [1, 2, 2, 3, 3, 4, 4, 6])


def replayed(random, *causes):
    """One answer alone, which needs every one of the causes to explain it."""
    problem, seed, places = any_problem(random), random.integers(2**32), digits(random)
    if "variables-in-rows" in causes and len(problem.rows) > 7:
        return None
    answers = Student(problem, seed, causes).answers
    fewer = [()] + [(cause,) for cause in causes if len(causes) > 1]
    rivals = [Student(problem, seed, some).answers for some in fewer]
    names = [
        name
        for name, x in answers.items()
        if all(shows(name, x.round(places), places, rival.get(name)) for rival in rivals)
    ]
    if names:
        name = pick(random, names)
        verdicts = {name: verdicts_for(problem, causes)}
        return Homework(problem, [line(name, answers[name], places)], verdicts, causes)


def verdicts_for(problem, causes):
    """A convention is wrong only once an option has fixed it."""
    option = {("divisor",): "divisor", ("other-matrix",): "standardize"}.get(causes)
    return {"convention"} if option and option not in problem.options else REJECTED


def zero_vector(random):
    problem = any_problem(random)
    zeros = np.zeros(problem.rows.shape[1])
    return Homework(problem, [line("v1", zeros, 0)], {"v1": {"wrong"}}, ("zero-vector",))


def not_orthogonal(random):
    problem = Problem("matrix", tied(random, random.integers(3, 6)), {})
    answers = Student(problem, random.integers(2**32), ties=True).answers
    leaning = unit(answers["v3"] + random.uniform(0.3, 2) * answers["v2"])
    lines = [line("v2", answers["v2"], 3), line("v3", leaning, 3)]
    return Homework(problem, lines, {"v3": {"wrong"}}, ("not-orthogonal",))


def score_sign(random):
    problem, places = observations(random), digits(random)
    answers = Student(problem, random.integers(2**32)).answers
    if "v1" in answers and abs(answers["scores1"]).max() > 0.5:
        lines = [line("v1", answers["v1"], 4), line("scores1", -answers["scores1"], places)]
        return Homework(problem, lines, {"scores1": {"wrong"}}, ("score-sign",))


def spoilt(random, spoil, places):
    problem = any_problem(random)
    name, right = pick(random, Student(problem, random.integers(2**32)).answers.items())
    typed = spoil(name, right).round(places)
    if shows(name, typed, places, right):
        return Homework(problem, [line(name, typed, places)], {name: REJECTED})


def flipped_entry(random):
    def flip(name, right):
        entries = np.arange(right.size).reshape(right.shape)
        return np.where(entries == random.integers(right.size), -right, right)

    return spoilt(random, flip, digits(random))


def beyond_rounding(random):
    places = digits(random)
    step = pick(random, [1.5, 3, 4, 10, 100]) / 10**places
    return spoilt(random, lambda name, right: nudged(random, name, right, step), places)


def too_few_digits(random):
    return spoilt(random, lambda name, right: right, 0)


def outside_a_tie(random):
    problem = Problem("matrix", tied(random, random.integers(3, 6)), {})
    answers = Student(problem, random.integers(2**32), ties=True).answers
    if len(eigenspaces(answers["eigenvalues"])) > 1:
        leaning = unit(answers["v2"] + random.uniform(0.02, 1) * answers["v1"])
        return Homework(problem, [line("v2", leaning, 3)], {"v2": REJECTED})


# Following through


def followed(random, new_error=False):
    problem, earlier = any_problem(random), pick(random, FEEDS)
    later, right = pick(random, FEEDS[earlier]), Student(problem).answers
    if earlier not in right:
        return None
    slip = blunder(random, earlier, right[earlier]).round(4)
    own = Student(problem, hand=lambda name, x: slip if name == earlier else x).answers
    if later not in own or not shows(earlier, slip, 4, right[earlier]):
        return None
    typed = (blunder(random, later, own[later]) if new_error else own[later]).round(3)
    if all(shows(later, typed, 3, rival.get(later)) for rival in [right] + [own] * new_error):
        verdicts = {earlier: REJECTED, later: REJECTED if new_error else {"follow-through"}}
        return Homework(problem, [line(earlier, slip, 4), line(later, typed, 3)], verdicts)


def titled(*planters):
    return {planter.__name__.replace("_", " "): planter for planter in planters}


def replaying(*causes):
    return lambda random: replayed(random, *causes)


RIGHT = titled(
    *[any_digits, scientific, cut_off, whole_numbers, exact_forms, quadratic_formula, polynomial],
    *[percentages, partial, other_names, basis_of_a_tie, carried_forward, named_rule],
)
CAUSES = {
    **{cause: replaying(cause) for cause in REPLAYED},
    **{"not-orthogonal": not_orthogonal, "zero-vector": zero_vector, "score-sign": score_sign},
    **{" + ".join(pair): replaying(*pair) for pair in PAIRS},
}
NAMELESS = titled(flipped_entry, beyond_rounding, too_few_digits, outside_a_tie)
FOLLOWING = {"follows a slip": followed, "new error on top": lambda random: followed(random, True)}
PLANTERS = RIGHT | CAUSES | NAMELESS | FOLLOWING


def plant(kind, seed):
    """The first homework of this kind, from this seed, in which what was planted shows."""
    attempts = (np.random.default_rng([seed, attempt, *kind.encode()]) for attempt in count())
    return next(filter(None, map(PLANTERS[kind], attempts)))


class Marks(NamedTuple):
    """How a report compares with what was planted."""

    right_rejected: int
    wrong_accepted: int
    verdicts_agree: bool
    causes_named: bool


def marks(homework, report):
    wrong = [answer for answer in report.answers if answer.name in homework.verdicts]
    right = [answer for answer in report.answers if answer.name not in homework.verdicts]
    agreed = {answer.name for answer in wrong if answer.verdict in homework.verdicts[answer.name]}
    first = next(iter(homework.verdicts), None)
    # Another convention need not count as an error.
    excused = [None] * any(answer.verdict == "convention" for answer in wrong)
    return Marks(
        sum(answer.verdict not in ACCEPTED for answer in right),
        sum(answer.verdict in ACCEPTED for answer in wrong),
        agreed == set(homework.verdicts)
        and report.ok == (not first)
        and report.first_error in [first, *excused],
        set(homework.causes) <= {cause for answer in wrong for cause in answer.causes},
    )
