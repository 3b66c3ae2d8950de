"""Splitting text at separators, except inside brackets and quotation marks."""

import re

from pcaexplain.notation.parser import BRACKETS


def enclosed(text: str) -> list[tuple[int, int]]:
    """Where each outermost pair of brackets or quotation marks starts and stops."""
    spans, depth, start = [], 0, 0
    stop = max(map(text.rfind, ')]}"')) + 1  # long rows of plain numbers are never scanned
    for mark in re.compile(r'"[^"\n]*"|[][(){}]').finditer(text, 0, stop):
        if not depth:
            start = mark.start()
        depth += (mark[0] in BRACKETS) - (mark[0] in BRACKETS.values())
        if not depth:
            spans.append((start, mark.end()))
        depth = max(depth, 0)  # "a) Find the eigenvalues" closes what it never opened
    return [*spans, (start, len(text))] if depth else spans


def split_outside(text: str, separator: str) -> list[str]:
    pieces, position = [""], 0
    for start, stop in [*enclosed(text), (len(text), len(text))]:
        first, *others = text[position:start].split(separator)
        pieces[-1] += first
        pieces += others
        pieces[-1] += text[start:stop]
        position = stop
    return pieces
