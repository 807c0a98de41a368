"""A manuscript's phrases as the words that its readers see."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from dicepress.manuscript.blocks import Article, Field, MapBlock, Tabular
from dicepress.manuscript.phrases import Mention, Numeral, Picture, Way, WaysOut
from dicepress.prose.tree import Blank, Icon, Inset, Link, Node, Quote, Tally, plain_text
from dicepress.prose.typography import Language
from dicepress.publication.publication import Publication

_SENTENCE = re.compile(r"\S.*?(?:[.!?][^\w\s]*(?=\s+[^a-z\d\s])|[。！？][」』）]?|$)")


def sentences_in(words: str) -> list[str]:
    return _SENTENCE.findall(" ".join(words.split()))


@dataclass(frozen=True)
class Wording:
    """Unlike `plain_text`, it reads out secrets, since only the referee's manuscript holds any."""

    publication: Publication
    language: Language

    def of(self, nodes: Iterable[Node]) -> str:
        return self.language.typeset(self._plain(nodes))

    def fields_of(self, entry: Article) -> list[Field]:
        shown = (field for field in entry.fields if not field.is_hidden or field.name in entry.in_line)
        return [field for field in shown if field.value is not None]

    def of_field(self, field: Field) -> str:
        if field.items:
            return field.separator.join(map(self.of_field, field.items))
        return self.of([*field.lead, " ", *field.content])

    def _plain(self, nodes: Iterable[Node]) -> str:
        return plain_text(nodes, self._spoken)

    def _spoken(self, node: Node) -> str | None:
        match node:
            case str():
                return node
            case Inset():
                return self._plain(node.blocks)
            case Numeral():
                return self.language.numeral(node.text)
            case Mention(key=key) if key:
                return f"{self._plain(node.children)} ({key})"
            case Link() if node.children != [node.url]:
                return f"{self._plain(node.children)} ({node.url})"
            case Icon():
                return f"[{node.name}]"
            case Blank():
                # Its name is not printed.
                return f"[{node.lines if node.lines > 1 else '__'}]"
            case Tally():
                return f"[{node.filled}/{node.size}]"
            case Picture():
                return f"[{node.alt or node.path.stem}]" if node.is_symbol and node.path else ""
            case Quote():
                return f" {self._plain([*node.title, ' ', *node.blocks])} "
            case WaysOut():
                return f"{self.publication.words['exits']}: {'; '.join(map(self._way, node.ways))}."
            case Tabular() | MapBlock():
                # Each is compared by itself.
                return " "
        return None

    def _way(self, way: Way) -> str:
        places = ", ".join(f"{place.label} {self._plain(place.name)}".strip() for place in way.places)
        direction = way.direction and self.publication.words[way.direction]
        return ", ".join(filter(None, (direction, self._plain(way.words), places)))
