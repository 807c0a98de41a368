"""The files of a GM screen."""

from dicepress.formats.screen.fitting import TOO_WIDE, Fitted, ScreenFitter
from dicepress.formats.screen.html import ScreenWriter
from dicepress.layout.engine import Engine
from dicepress.layout.pages import browser_file, typeset
from dicepress.press.product import Product
from dicepress.prose.tree import Block, Break
from dicepress.publication.paper import millimetres
from dicepress.render.assets import Assets, InlinedAssets
from dicepress.render.document import Job


def screen_files(job: Job, engine: Engine) -> list[Product]:
    fitted = ScreenFitter(job, engine).fitted()
    _report_overflow(job, fitted)
    _report_unobeyed(job, fitted)
    pages = typeset(job, ScreenWriter(job, Assets(), fitted.size).screen(fitted.panels), engine)
    if not fitted.excess:
        pages.verified()
    document = ScreenWriter(job, InlinedAssets(), fitted.size).screen(fitted.panels)
    return [pages.reading_pdf("panel"), browser_file(job.publication, document)]


def _report_overflow(job: Job, fitted: Fitted) -> None:
    publication, chapters = job.publication, job.manuscript.chapters
    written = getattr(publication.contents, "items", [])
    for chapter, excess in fitted.excess.items():
        index = chapters.index(chapter)
        span = written[index].span if len(written) == len(chapters) else publication.span
        fault = f"is {millimetres(excess)} too big"
        hint = "move something to another panel, or use a larger page"
        if excess > TOO_WIDE / 2:
            fault = "has a table or a word that is too wide"
            hint = "put <!-- wide --> before it, split it, or use a larger page"
        message = (
            f"panel {index + 1} of '{publication.name}' ('{chapter.name}') {fault} at {fitted.size:g} pt"
        )
        job.report.add("overflow", span, message, hint)


def _report_unobeyed(job: Job, fitted: Fitted) -> None:
    for panel in fitted.panels:
        count = len(panel.plan.widths)
        for node in panel.chapter.nodes:
            if isinstance(node, Break) and node.kind == "column" and panel.ignores_breaks:
                message = f"the panel '{panel.chapter.name}' does not fit with all of its column breaks"
                job.report.add("ignored-layout", node.span, message, "remove some, or move them")
            if isinstance(node, Block) and node.marks.span > count:
                message = f"this cannot span {node.marks.span} columns, since its panel has {count}"
                hint = "use <!-- wide --> to span them all, or give the screen more `columns`"
                job.report.add("ignored-layout", node.span_of("span"), message, hint)
