"""A reference as a link, a page number or plain words, whichever the publication can give."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.drawing.maps import label_of
from dicepress.manuscript.resolve.grammar import without_second_article
from dicepress.model.entry import Entry, Target
from dicepress.model.tables.ranges import title_without_dice
from dicepress.model.tables.table import Table
from dicepress.prose.tree import Reference
from dicepress.prose.typography import Typesetter
from dicepress.render.context import Rendering, attribute
from dicepress.render.pieces import EMPTY
from dicepress.source.names import name_key

if TYPE_CHECKING:
    from dicepress.render.inlines import InlineWriter


def reference(inlines: "InlineWriter", node: Reference, setter: Typesetter) -> Markup:
    """One to something that this audience may not see prints only the author's own words."""
    rendering = inlines.rendering
    target = rendering.library.targets.get(node)
    written = node.section.lstrip("^") or node.name
    if not target or not rendering.outline.may_show(target):
        return inlines.continued(node.children or [written], setter)
    if node.is_mark and target.entry.mark:
        return _sign(rendering, target)
    if node.children:
        return link_to(rendering, target, inlines.continued(node.children, setter), "")
    # The author's own spelling reads best in the sentence, unless it is plainly an id.
    is_id = "-" in written or "_" in written or "/" in written or node.is_path
    is_spelling = name_key(written) in map(name_key, (target.title, *target.entry.aliases)) and not is_id
    title = title_without_dice(target.title) if isinstance(target.entry, Table) else target.title
    if key := rendering.library.atlas.keys.get(target.block) if target.block else None:
        title, is_spelling = key.name, False
    name = without_second_article(
        written if is_spelling else title,
        setter.recent,
        rendering.outline.publication.lang,
        may_follow_adjective=not is_spelling,
    )
    return link_to(rendering, target, inlines.continued([name], setter), "named")


def entry_link(inlines: "InlineWriter", entry: Entry, setter: Typesetter) -> Markup:
    """An entry that is the value of a field or an expression."""
    rendering, target = inlines.rendering, Target(entry)
    title = entry.title if rendering.outline.may_show(target) else "—"
    title = without_second_article(title, setter.recent, rendering.outline.publication.lang)
    return link_to(rendering, target, inlines.continued([title], setter), "entry")


def link_to(rendering: Rendering, target: Target, label: Markup, kind: str) -> Markup:
    """`kind` is "named" for a title in a sentence, "entry" for one in a field, or "" for the author's words."""
    href = rendering.links.href(target.home, rendering.chapter) if rendering.has_links else ""
    number = label_of(target.block, rendering.outline)
    if href and number:
        # On paper the page number follows, and closes the bracket.
        is_open = rendering.assets.is_for_pdf
        label += Markup('<span class="key-number">\u00a0({}{}</span>').format(number, "" if is_open else ")")
        kind += " keyed" if is_open else ""
    if href:
        preview = attribute("title", rendering.links.preview(target) if rendering.links.pages else "")
        return Markup('<a class="{}" href="{}"{}>{}</a>').format(
            " ".join(["ref", *kind.split()]), href, preview, label
        )
    place = rendering.cite(target) if kind != "entry" else ""
    if kind == "named" and (place or target.home in rendering.outline.homes):
        label = Markup('<span class="named">{}</span>').format(label)
    place = ", ".join(filter(None, (number, place)))
    return label + (Markup(" ({})").format(place) if place else EMPTY)


def _sign(rendering: Rendering, target: Target) -> Markup:
    href = rendering.links.href(target.home, rendering.chapter) if rendering.has_links else ""
    mark = target.entry.mark
    return Markup('<sup class="mark"><a{} title="{}">{}</a></sup>').format(
        attribute("href", href), mark, mark.split()[0]
    )
