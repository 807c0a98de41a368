"""A reference as the words that it prints, and where it leads."""

from fractions import Fraction
from typing import Literal

from dicepress.dice.numerals import printed
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.phrases import Mention, Verbatim
from dicepress.manuscript.resolve.maps import label_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.model.entry import Entry, Target, Words
from dicepress.model.record import Record
from dicepress.model.tables.ranges import title_without_dice
from dicepress.model.tables.table import Table
from dicepress.prose.articles import without_second_article
from dicepress.prose.tree import Block, Computed, Inline, Node, Paragraph, Reference, plain_text
from dicepress.source.full_width import length_of, shortened
from dicepress.source.names import name_key

_PREVIEW_LENGTH = 160
_SHORTEST_TELLING = 16
"""Without its label, a word or two says nothing."""


def reference(resolver: Resolver, node: Reference) -> list[Inline]:
    """One to something that these readers may not see prints only the author's own words."""
    target = resolver.library.targets.get(node)
    written = node.section.lstrip("^") or node.name
    if not target or not resolver.outline.may_show(target):
        return resolver.continued(node.children or [written])
    if node.is_mark and (mark := target.entry.mark):
        return [Mention([Verbatim(mark.split()[0])], "mark", mark, resolver.href(target.home))]
    if node.children:
        return [_mention(resolver, target, resolver.continued(node.children), "")]
    # The author's own spelling reads best in the sentence, unless it is plainly an id.
    is_id = "-" in written or "_" in written or "/" in written or node.is_path
    is_spelling = name_key(written) in map(name_key, (target.title, *target.entry.aliases)) and not is_id
    title = title_without_dice(target.title) if isinstance(target.entry, Table) else target.title
    if key := resolver.library.atlas.keys.get(target.block) if target.block else None:
        title, is_spelling = key.name, False
    lang = resolver.outline.publication.lang
    name = without_second_article(written if is_spelling else title, resolver.recent, lang, not is_spelling)
    return [_mention(resolver, target, resolver.continued([name]), "named")]


def entry_mention(resolver: Resolver, entry: Entry, before: str = "") -> Mention:
    """An entry that is the value of a field or an expression."""
    if not resolver.outline.may_show(Target(entry)):
        return Mention(["—"], "entry", "", "")
    title = without_second_article(entry.title, before, resolver.outline.publication.lang)
    return _mention(resolver, Target(entry), resolver.phrase([title]), "entry")


def _mention(
    resolver: Resolver, target: Target, words: list[Inline], kind: Literal["", "named", "entry"]
) -> Mention:
    outline, href = resolver.outline, resolver.href(target.home)
    preview = preview_of(target, outline) if href and resolver.anchors.pages else ""
    cited = resolver.cited.href(target.home).removeprefix("#") if resolver.cited else ""
    return Mention(words, kind, target.entry.title, href, label_of(target.block, outline), preview, cited)


def preview_of(target: Target, outline: Outline) -> str:
    """The opening words of what a link leads to."""
    language = outline.publication.language_at(target.entry.span)

    def resolved(node: Node) -> str | None:
        if isinstance(node, Computed):
            answer = outline.library.answers.get(node)
            return language.numeral(printed(answer)) if isinstance(answer, int | Fraction) else "…"
        return outline.unsaid(node)

    blocks = [*target.blocks, *([] if target.block else _telling_fields(target.entry))]
    shown = (block for block in blocks if outline.may_show(Target(target.entry, block)))
    texts = (plain_text([block], resolved) for block in shown if isinstance(block, Paragraph))
    return language.punctuated(shortened(next(texts, ""), _PREVIEW_LENGTH))


def _telling_fields(entry: Entry) -> list[Block]:
    """A record's prose, and then its longest words. A hidden field is not for readers, and a default tells nothing."""
    if not isinstance(entry, Record):
        return []
    own = [
        (field.type == "prose", value)
        for name, field in entry.fields.items()
        if isinstance(value := entry.values.get(name), Words) and not field.hidden and field.type != "derived"
        if field.type == "prose" or value.endswith((".", "。")) or length_of(value) >= _SHORTEST_TELLING
        if not (field.default and value.blocks and field.default.span.holds(value.blocks[0].span))
    ]
    own.sort(key=lambda pair: (not pair[0], 0 if pair[0] else -len(pair[1])))
    return [block for _, words in own for block in words.blocks]
