"""The characters that pdflatex's fonts lack, drawn as outlines from fonts that matplotlib ships."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unicodedata import bidirectional

if TYPE_CHECKING:
    from matplotlib.ft2font import FT2Font

# A character is left to TeX wherever the page's own set-up provides for it.
MACROS = r"""% Characters that the fonts lack. Each is drawn, or else shown as its code point.
\def\pcasize{\csname f@size\endcsname}%
\def\pcacode#1{\texttt{[U+#1]}\hskip0pt plus.3em\relax}%
\def\pcadrawn#1#2#3{\ifdefined\pdfliteral\leavevmode\hbox to#2\dimexpr\pcasize pt{\vphantom{l}%
  \pdfliteral{q \pcasize\space0 0 \pcasize\space0 0 cm .001 0 0 .001 0 0 cm #3 f Q}\hss}%
  \else\pcacode{#1}\fi}%
% Global, since a caption is written to the .aux file when its page is full.
\protected\gdef\pcachar#1{\ifnum0\ifcsname u8:\detokenize{#1}\endcsname1\fi
  \ifdefined\Umathcode\iffontchar\font`#1 1\fi\fi>0 #1\else\csname pca\detokenize{#1}\endcsname\fi}%
"""
WRAPPED = re.compile(r"\\pcachar\{(.)\}")
START = re.compile(r"(?m)^\\begin(?:\{document\}|group)\n")
EM = 1000
SIZES = {"STIXGeneral": 1000, "DejaVuSans": 860}  # that match the height of our letters
SERIF, SANS = ("STIXGeneral", "DejaVuSans"), ("DejaVuSans", "STIXGeneral")


def wrapped(character: str) -> str:
    return rf"\pcachar{{{character}}}"


def with_glyphs(page: str, fonts: Sequence[str]) -> str:
    """The definitions go in after the skeleton, so that a lecturer's own needs none of them."""
    if not (lacking := sorted(set(WRAPPED.findall(page)))):
        return page
    definitions = "".join(
        rf"\expandafter\def\csname pca\detokenize{{{c}}}\endcsname{{{_glyph(c, fonts)}}}%" + "\n"
        for c in lacking
    )
    at = found.end() if (found := START.search(page)) else 0
    return page[:at] + MACROS + definitions + page[at:]


def _glyph(character: str, fonts: Sequence[str]) -> str:
    from matplotlib import get_data_path
    from matplotlib.font_manager import get_font
    from matplotlib.ft2font import LoadFlags

    code = f"{ord(character):04X}"
    # Letters that run from right to left would come out in the wrong order.
    for name in fonts if bidirectional(character) not in ("R", "AL") else ():
        font = get_font(Path(get_data_path(), "fonts", "ttf", f"{name}.ttf"))
        if font.get_char_index(ord(character)):
            font.set_size(SIZES[name], 72)
            width = font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 2**16
            return rf"\pcadrawn{{{code}}}{{{width / EM:.3f}}}{{{' '.join(_outline(font))}}}"
    return rf"\pcacode{{{code}}}"


def _outline(font: "FT2Font") -> Iterator[str]:
    """Of the glyph that is loaded, in PDF's operators, whose curves are all cubic."""
    from matplotlib.path import Path as Outline

    points, codes = font.get_path()
    curves: Any = Outline(points, codes).iter_bezier() if len(points) else ()  # mistyped there
    for curve, code in curves:
        start, *rest = curve.control_points
        if code == Outline.CURVE3:
            rest = [(start + 2 * rest[0]) / 3, (rest[1] + 2 * rest[0]) / 3, rest[1]]
        yield from (f"{x:.0f} {y:.0f}" for x, y in rest or [start])
        yield {0: "m", 1: "l", 3: "c"}[len(rest)]
