"""Exact values that hold letters, in the shortest way to write them."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import prod

from pcaexplain.algebra.formulas import factorised, letters_in, outer_root, varies
from pcaexplain.algebra.numbers import ONE, Algebraic, Number, is_constant, ratio
from pcaexplain.algebra.polynomials import coefficients
from pcaexplain.algebra.towers import Element, Generator, Letter, SquareRoot
from pcaexplain.notation import terms as t

Write = Callable[[Number], t.Term]  # for the constants


def written(value: Number, write: Write, *, decimals: bool, regroups: bool) -> t.Term:
    """`decimals` keeps 0.5 + r, where the other way is (1 + 2r)/2. `regroups` allows brackets."""
    if not isinstance(value, Algebraic) or value.is_constant:
        return write(value)
    if value.bottom is ONE and (value.scale == 1 or (decimals and not 10**6 % value.scale)):
        return (_polynomial if regroups else _expanded)(value, write)
    top = _polynomial(ratio(value.top), write)
    bottom = _polynomial(ratio(value.bottom.scaled(value.scale)), write)
    return -(top.operand / bottom) if isinstance(top, t.Negative) else top / bottom


def _polynomial(value: Number, write: Write) -> t.Term:
    if not isinstance(value, Algebraic) or value.is_constant:
        return write(value)
    plain = _expanded(value, write)
    if len(value.top.poly) < 3 or outer_root(value.top):
        return plain
    return min([plain, *_regrouped(value, write)], key=lambda term: len(t.walk(term)))


def _regrouped(value: Number, write: Write) -> Iterator[t.Term]:
    yield _factored(value, write)
    if len(letters := letters_in([value])) > 1:
        for name in letters:
            assert isinstance(name, t.Term)
            powers = list(enumerate(reversed(coefficients(value, name))))
            parts = [
                _times(_factored(c, write), [_power(name, k)] * (k > 0)) for k, c in powers if c
            ]
            yield _added(
                [
                    part
                    for term in parts
                    for part in (term.terms if isinstance(term, t.Sum) else [term])
                ]
            )


def _factored(value: Number, write: Write) -> t.Term:
    constant, factors = factorised(value)
    parts = []
    for factor, power in sorted(factors, key=lambda pair: _place(pair[0])):
        assert isinstance(factor, Algebraic)
        if _monomials(factor)[0][0] < 0:  # 1 − ρ rather than ρ − 1
            factor, constant = -factor, constant * (-1) ** power
        parts.append(_power(_expanded(factor, write), power))
    return _times(write(constant), parts)


def _place(factor: Number) -> tuple[int, str]:
    assert isinstance(factor, Algebraic)
    return len(factor.top.poly), str([*map(str, letters_in([factor]))])


Monomial = list[tuple[Generator, int]]


def _monomials(value: Algebraic) -> list[tuple[Number, Monomial]]:
    """Lowest degree first, then in alphabetical order, with roots last."""
    found: dict[tuple[tuple[Generator, int], ...], Number] = {}
    for coefficient, powers in value.top.terms():
        key = tuple(
            sorted(((g, k) for g, k in powers if varies(g)), key=lambda pair: _name(pair[0]))
        )
        surds = (ratio(g.element) ** k for g, k in powers if not varies(g))
        found[key] = found.get(key, Fraction(0)) + prod(
            surds, start=Fraction(coefficient, value.scale)
        )

    def order(key: tuple[tuple[Generator, int], ...]) -> object:
        has_root = any(isinstance(g, SquareRoot) for g, _ in key)
        return has_root, sum(k for _, k in key), [(_name(g), -k) for g, k in key]

    return [(found[key], list(key)) for key in sorted(found, key=order)]  # type: ignore[arg-type]


def _name(generator: Generator) -> str:
    if isinstance(generator, Letter):
        return str(generator.name)
    return "~" + "".join(sorted(str(g.name) for g in generator.below if isinstance(g, Letter)))


def _expanded(value: Number, write: Write) -> t.Term:
    if not isinstance(value, Algebraic) or is_constant(value):
        return write(value)
    terms = [
        _times(write(coefficient), [_power(_generator(g, write), k) for g, k in powers])
        for coefficient, powers in _monomials(value)
    ]
    return _added(terms)


def _generator(generator: Generator, write: Write) -> t.Term:
    if isinstance(generator, SquareRoot):
        return t.sqrt(_radicand(generator.radicand, write))
    assert isinstance(generator, Letter) and isinstance(generator.name, t.Term)
    return generator.name


@lru_cache(maxsize=256)  # one root turns up in every line of a family's working
def _radicand(element: Element, write: Write) -> t.Term:
    return _polynomial(ratio(element), write)


def _added(terms: list[t.Term]) -> t.Term:
    """Starting with a positive term, if there is one."""
    first = next((i for i, term in enumerate(terms) if not isinstance(term, t.Negative)), 0)
    return t.total([terms[first], *terms[:first], *terms[first + 1 :]])


def _power(base: t.Term, exponent: int) -> t.Term:
    return base if exponent == 1 else base**exponent


def _times(coefficient: t.Term, factors: list[t.Term]) -> t.Term:
    if isinstance(coefficient, t.Negative):
        return -_times(coefficient.operand, factors)
    is_one = factors and coefficient == t.as_term(1)
    return t.product(factors if is_one else [coefficient, *factors])
