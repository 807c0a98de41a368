"""A static site: a front page, a page for each chapter, and an index."""

from dicepress.render.assets import CopiedAssets
from dicepress.render.document import Job, start, styles_for
from dicepress.render.flow import Flow


def render_site(job: Job) -> dict[str, bytes]:
    """The site's files, by their path within it."""
    assets = CopiedAssets()
    rendering = start(job, assets)
    flow, render = Flow(rendering), rendering.templates.render
    chapters = [flow.chapter(chapter) for chapter in job.outline.chapters]
    pages = {
        "index.html": render("site/home.html", chapters=chapters, chapter=None),
        "a-z.html": render("site/index.html", chapters=chapters, chapter=None, index=rendering.links.index()),
    }
    for before, chapter, after in zip([None, *chapters], chapters, [*chapters[1:], None], strict=False):
        pages[chapter.href] = render(
            "site/chapter.html", chapters=chapters, chapter=chapter, before=before, after=after
        )
    texts = {**pages, "style.css": styles_for(rendering, list(pages.values()))}
    return {name: text.encode() for name, text in texts.items()} | assets.files
