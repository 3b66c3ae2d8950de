"""LaTeX for pdflatex: an article, a fragment to include in one, or slides."""

from pcaexplain.document.parts import Document
from pcaexplain.render.formats import Options
from pcaexplain.render.writers.latex.article import ArticleWriter
from pcaexplain.render.writers.latex.fragment import FragmentWriter
from pcaexplain.render.writers.latex.slides import SlidesWriter

WRITERS = {"article": ArticleWriter, "fragment": FragmentWriter, "slides": SlidesWriter}


def write(document: Document, options: Options) -> str:
    return WRITERS[options.layout](options.link).page(document, f"{options.layout}.tex")
