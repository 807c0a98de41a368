"""The plain kinds of inline node as HTML."""

from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from dicepress.model.entry import Entry
from dicepress.prose import tree
from dicepress.prose.typography import Typesetter
from dicepress.render.context import attribute
from dicepress.render.html.mentions import entry_link
from dicepress.source.names import title_from

if TYPE_CHECKING:
    from dicepress.render.inlines import InlineWriter


def styled(inlines: "InlineWriter", node: tree.Styled, setter: Typesetter) -> Markup:
    if node.tag == "br":
        setter.follow(" ")
        return Markup("<br>")
    return Markup(f"<{node.tag}>{inlines.continued(node.children, setter)}</{node.tag}>")


def code(inlines: "InlineWriter", node: tree.Code, setter: Typesetter) -> Markup:
    setter.follow("x")
    return Markup("<code>{}</code>").format(node.text)


def link(inlines: "InlineWriter", node: tree.Link, setter: Typesetter) -> Markup:
    is_bare = list(node.children) == [node.url]
    inside = escape(node.url) if is_bare else inlines.continued(node.children, setter)
    return Markup('<a href="{}"{}>{}</a>').format(node.url, attribute("title", node.title), inside)


def computed(inlines: "InlineWriter", node: tree.Computed, setter: Typesetter) -> Markup:
    answers = inlines.rendering.library.answers
    if node not in answers:
        return code(inlines, tree.Code(node.expression), setter)
    answer = answers[node]
    if isinstance(answer, Entry):
        return entry_link(inlines, answer, setter)
    setter.follow("x")
    return inlines.value(answer)


def claim(inlines: "InlineWriter", node: tree.Claim, setter: Typesetter) -> Markup:
    return inlines.continued(node.children, setter)


def inset(inlines: "InlineWriter", node: tree.Inset, setter: Typesetter) -> Markup:
    return inlines.write_blocks(node.blocks)


def icon(inlines: "InlineWriter", node: tree.Icon, setter: Typesetter) -> Markup:
    setter.follow("x")
    return inlines.rendering.icons.draw(node.name, node.span, label=title_from(node.name))
