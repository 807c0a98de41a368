"""Takes a manuscript to pieces: its sections, entries, tables, maps and cards, in reading order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from dicepress.diagnostics import Span
from dicepress.editions.maps import map_parts
from dicepress.editions.part import Kind, Part, content_of
from dicepress.editions.tables import Tables, chart_parts
from dicepress.editions.words import Wording, sentences_in
from dicepress.fences.odds import OddsBlock
from dicepress.manuscript.blocks import (
    Article,
    Fenced,
    Field,
    Illustration,
    MapBlock,
    NameList,
    StatLine,
    Tabular,
    Title,
)
from dicepress.manuscript.cards import Card
from dicepress.manuscript.manuscript import Manuscript
from dicepress.manuscript.phrases import Note, Picture
from dicepress.prose.tree import (
    Block,
    Inline,
    Item,
    Listing,
    Node,
    Paragraph,
    Quote,
    children_of,
    is_secret,
    walk,
)
from dicepress.source.names import title_from


def parts_of(manuscript: Manuscript, wording: type[Wording] = Wording) -> list[Part]:
    publication = manuscript.publication
    cutter = _Cutter(wording(publication, publication.language), publication.span)
    for chapter in manuscript.chapters:
        first = chapter.title or chapter.own_title or chapter.articles[0].heading
        cutter.chapter = cutter.wording.of(first.children) if first else ""
        # An inside cover comes last here, and first in the book.
        cutter.anchor = ""
        if not (chapter.title or chapter.articles[0].heading):
            title = cutter.chapter or publication.words.get(chapter.role, "")
            cutter.open_section(chapter.source, title, chapter.name, level=1)
        cutter.cut(chapter.blocks)
    for card in manuscript.cards:
        cutter.cut_card(card)
    cutter.tables.follow_references()
    return cutter.found


def cover_of(manuscript: Manuscript) -> Iterator[Part]:
    """What the settings put on a book or a site. A title that is not among them may be only its folder's name."""
    publication = manuscript.publication
    if publication.format.is_bound or publication.format.is_web:
        span, authors = publication.span, ", ".join(publication.authors)
        facts = {"title": publication.title, "subtitle": publication.subtitle, "authors": authors}
        parts = [Part("field", span, "", key, words) for key, words in facts.items() if publication.has(key)]
        pictures = (path for image in publication.images if (path := manuscript.picture(image)))
        parts += [Part("picture", span, name=content_of(path)) for path in pictures]
        yield Part("cover", span, name="cover", parts=parts)


@dataclass
class _Cutter:
    wording: Wording
    span: Span
    found: list[Part] = field(default_factory=list)
    tables: Tables = field(default_factory=Tables)
    chapter: str = ""
    anchor: str = ""
    is_secret: bool = False
    open: list[tuple[int, Part]] = field(default_factory=list)
    """Each section that the text in hand stands in, with its heading's level."""

    def open_section(self, span: Span, title: str, name: str, level: int, kind: Kind = "section") -> Part:
        self.open = [one for one in self.open if one[0] < level]
        self.open.append((level, self._listed(Part(kind, span, title, name))))
        return self.found[-1]

    def cut(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            was_secret, self.is_secret = self.is_secret, self.is_secret or is_secret(node)
            if isinstance(node, Block):
                self.anchor, self.span = node.id or self.anchor, node.span
            self._cut_one(node)
            self.is_secret = was_secret

    def cut_card(self, card: Card) -> None:
        entry, words = card.entry, self.wording.publication.words
        self.is_secret, self.chapter = entry.is_secret, self.wording.of([entry.title])
        face = self.open_section(card.span, self.chapter, entry.name, 0, "card")
        face.under = card.label
        facts = {words["copies"]: str(card.copies), words["card_back"]: card.back_label, "": card.label}
        facts[words["card_colour"]] = card.suit
        face.parts += [
            Part("field", card.span, label, f"card {label}", fact) for label, fact in facts.items()
        ]
        shown = (*card.badges, card.dots)
        fields = [one._replace(is_hidden=one.is_hidden and one.name not in shown) for one in entry.fields]
        self._cut_facts(replace(entry, fields=[one for one in fields if one.name != card.counted_by]))
        self.cut(entry.body)
        if entry.icon:
            self._add(Part("picture", card.span, entry.icon.name, entry.icon.name))

    def _cut_one(self, node: Node) -> None:
        match node:
            case str():
                pass
            case Article():
                self._cut_article(node)
            case Title():
                self.open_section(node.span, self._title(node), node.id, node.level)
            case Paragraph():
                self._say(node.children, node.span)
            case Item(number=int(), blocks=[Paragraph() as first, *rest]):
                self._say(first.children, first.span, f"{node.number}.")
                self.cut(rest)
            case NameList():
                for name in node.names:
                    words, has_secret = self.wording.of(name.children), name in node.secret
                    self._add(Part("text", name.span, words=words, is_secret=has_secret, has_place=False))
            case Quote():
                self._say(node.title, node.span)
                self.cut(node.blocks)
            case Listing():
                for line in node.text.splitlines():
                    self._add(Part("text", node.span, words=" ".join(line.split())))
            case Tabular():
                self._cut_table(node)
            case OddsBlock(figure=Tabular() as table):
                heads = [cell._replace(content=[node.over, " ", *cell.content]) for cell in table.header[1:]]
                self._cut_table(replace(table, header=[table.header[0], *heads]))
            case OddsBlock(figure=odds) if not isinstance(odds, Tabular):
                self._listed(chart_parts(odds, node.span, self.wording.language))
            case MapBlock():
                self._listed(map_parts(node.plot, self.wording.publication.words))
                self._say(node.caption, node.span)
            case Illustration():
                self.cut([node.picture])
                self._say(node.caption, node.span)
            case Picture(path=path, is_symbol=False) if path:
                self._add(Part("picture", node.span, node.alt, content_of(path)))
            case StatLine():
                self._cut_facts(replace(node.entry, portrait=None), self.span)
            case Fenced():
                self._say([node.words()], node.span)
            case _:
                self.cut(children_of(node))

    def _cut_article(self, entry: Article) -> None:
        outer, wording, publication = self.open, self.wording, self.wording.publication
        self.wording = replace(wording, language=publication.language_at(entry.source))
        self.is_secret |= entry.is_secret
        is_record, heading = entry.kind not in ("page", "table"), entry.heading
        if heading or is_record:
            self.anchor = (heading.id if heading else "") or self.anchor
            title = self._title(heading) if heading else self.wording.of([entry.title])
            level = heading.level if heading else self.open[-1][0] + 1
            self.open_section(entry.source, title, entry.name, level, "entry" if is_record else "section")
        self._cut_facts(entry)
        self.cut([*entry.body, *filter(None, [entry.table])])
        # What follows an embed is the embedding page's own text again.
        if entry.span is not entry.source:
            self.open = outer
        self.wording = wording

    def _cut_facts(self, entry: Article, cited_at: Span | None = None) -> None:
        """A stat line's fields are those of the section in which it is cited, so each bears the entry's name."""
        for one in self.wording.fields_of(entry):
            if cited_at and entry.line and one.name not in entry.in_line:
                continue
            for part in self._field_parts(one, cited_at or entry.source):
                if cited_at:
                    part.cites = entry.name
                    part.title, part.name = f"{entry.title}, {part.title}", f"{entry.name} {part.name}"
                self._add(part)
            self._cut_within(one.nodes)
        self.cut(filter(None, [entry.portrait]))

    def _field_parts(self, field: Field, span: Span) -> Iterator[Part]:
        if isinstance(field.value, dict) and not any(
            isinstance(v, dict | list) for v in field.value.values()
        ):
            # One by one, so that their order does not count.
            for name, value in field.value.items():
                title = f"{field.label}, {title_from(name)}"
                yield Part("field", span, title, f"{field.name}.{name}", "" if value is None else str(value))
        elif (words := self.wording.of_field(field)) != "—":
            has_secret = any(map(is_secret, walk(field.nodes)))
            yield Part("field", span, field.label, field.name, words, is_secret=has_secret)

    def _cut_table(self, table: Tabular) -> None:
        self._listed(self.tables.part_for(table, self.wording, self.anchor))
        self._cut_within(table.parts())

    def _say(self, phrase: Iterable[Inline], span: Span, number: str = "") -> None:
        nodes = list(phrase)
        has_secret = any(map(is_secret, walk(nodes)))
        for sentence in sentences_in(self.wording.of(nodes)):
            self._add(Part("text", span, number, words=sentence, is_secret=has_secret))
            number = ""
        self._cut_within(nodes)

    def _cut_within(self, nodes: Iterable[Node]) -> None:
        """What stands in a phrase and is not among its words."""
        for node in nodes:
            if isinstance(node, Note | Picture | StatLine | Tabular | Fenced | Article):
                outer, count = self.open, len(self.open[-1][1].parts)
                self.cut([node])
                self.open = outer
                # A footnote comes after its paragraph here, but not for a reader.
                for part in outer[-1][1].parts[count:]:
                    part.has_place = False
            elif not isinstance(node, str):
                was_secret, self.is_secret = self.is_secret, self.is_secret or is_secret(node)
                self._cut_within(children_of(node))
                self.is_secret = was_secret

    def _title(self, title: Title) -> str:
        return self.wording.of([title.key, " ", *title.children])

    def _add(self, part: Part) -> None:
        part.is_secret |= self.is_secret
        self.open[-1][1].parts.append(part)

    def _listed(self, part: Part) -> Part:
        part.chapter, part.anchor = self.chapter, self.anchor
        part.under = self.open[-1][1].title if self.open else ""
        for inner in part.walk() if self.is_secret or part.is_secret else ():
            inner.is_secret = True
        self.found.append(part)
        return part
