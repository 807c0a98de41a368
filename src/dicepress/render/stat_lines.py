"""`stats(salt_monk)`: a monster's figures on one line."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.model.entry import blocks_in
from dicepress.model.library import Library
from dicepress.model.record import Record
from dicepress.prose.tree import Stats, walk
from dicepress.prose.typography import Typesetter
from dicepress.render.html.entry_views import view_of
from dicepress.render.html.mentions import link_to
from dicepress.render.pieces import EMPTY

if TYPE_CHECKING:
    from dicepress.render.inlines import InlineWriter


def stat_line(inlines: "InlineWriter", node: Stats, setter: Typesetter) -> Markup:
    rendering, written = inlines.rendering, node.reference.name
    target = rendering.library.targets.get(node.reference)
    if target is None:
        return Markup("<code>stats({})</code>").format(written)
    if not rendering.outline.may_show(target):
        return EMPTY
    name = link_to(rendering, target, inlines.phrase([target.entry.title]), "entry")
    if _stands_in_a_field(node, rendering.library):
        return name
    view = view_of(target.entry, name, EMPTY, inlines, has_prose=False)
    html = rendering.templates.render(f"stats/{view.stat_style or 'plain'}.html", entry=view, view="line")
    setter.follow("x")
    return Markup('<span class="stat-line">{}</span>').format(html.strip())


def _stands_in_a_field(node: Stats, library: Library) -> bool:
    """There it is only a name, or two monsters that summon each other would never end."""
    records = (entry for entry in library.entries if isinstance(entry, Record))
    values = (
        value for record in records if record.span.file is node.span.file for value in record.values.values()
    )
    return any(inner is node for value in values for inner in walk(blocks_in(value)))
