"""The last guard: looks for the secrets' own words in the files that are about to go to players."""

import io
import re
import unicodedata
import zipfile
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import PurePosixPath

from dicepress.diagnostics import CannotMake, Span
from dicepress.manuscript.outline.kind_names import names_of_kind
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.outline.secrets import Secrets, is_secret_row, rows_of
from dicepress.model.entry import Entry
from dicepress.press.product import Product
from dicepress.prose.tree import Block, Code, Image, Listing, Node, Reference, children_of
from dicepress.render.document import Job
from dicepress.source.files import bundled
from dicepress.source.full_width import FULL_WIDTH, has_full_width
from dicepress.source.names import plural

WINDOW = 6
"""So many words in a row do not recur by chance. A full-width character counts as half a word."""
_TELLING_CHARACTERS = 3
WORD = re.compile(rf"(?=\w)[{FULL_WIDTH}]|[^\W_{FULL_WIDTH}]+")
"""Where there are no spaces, a line may end anywhere, so each character stands alone."""
_GAP = re.compile(rf"(?<=[{FULL_WIDTH}]) | (?=[{FULL_WIDTH}])")
_SHORTEST_TELLING_WORD = 4
_SHORTEST_LONE_WORD = 9
_FEWEST_WORDS_IN_CODE = 3
"""A script is full of ordinary words, so fewer than this prove nothing there."""
_MOST_REPORTED = 5
_JSON_ESCAPE = re.compile(r"\\u([0-9a-f]{4})|\\[nt]")
Phrase = tuple[str, ...]
_NEVER_PRINTED = ("app", "editor", "preview", "starter", "units.yaml")
"""Parts of templates/ whose words excuse nothing."""


def stop_leaks(outline: Outline, job: Job, products: list[Product]) -> None:
    """Not even a draft is built with a leak in it."""
    audience = outline.audience
    if audience.shows_secrets or not audience.secrets.exist:
        return
    guard, leaks = Guard(audience.secrets, job), dict[Span, tuple[str, Phrase]]()
    for product in products:
        for phrase, span in guard.leaks_in(product):
            leaks.setdefault(span, (product.path, phrase))
    for span, (path, phrase) in list(leaks.items())[:_MOST_REPORTED]:
        message = f"the referee-only words '{_GAP.sub('', ' '.join(phrase))}' would reach players in {path}"
        hint = "look for a template, a picture or a computed value that repeats them"
        job.report.add("secret-leak", span, message, hint)
    if leaks and any(found.code == "secret-leak" for found in job.report.errors):
        raise CannotMake


@dataclass
class Guard:
    secrets: Secrets
    job: Job

    def leaks_in(self, product: Product) -> Iterator[tuple[Phrase, Span]]:
        for text, fewest_words in _texts_in(product.path, product.content):
            for phrase in self._found_in(words_of(text)):
                if len(phrase) >= fewest_words and self._is_telling(phrase):
                    yield phrase, self._phrases[phrase]

    @cached_property
    def _texts(self) -> list[tuple[str, Span]]:
        blocks = sorted(self.secrets.blocks, key=lambda block: (block.span.file.name, block.span.start))
        texts = [(_own_text(block), block.span) for block in blocks]
        texts += [(entry.title, entry.span) for entry in self.secrets.library.entries if entry.secret]
        maps = self.secrets.library.atlas.maps.values()
        return texts + [(part.words, part.span) for map in maps for part, _ in map.hidden_parts]

    @cached_property
    def _phrases(self) -> dict[Phrase, Span]:
        """Each run of words in a secret, and the whole of one that is shorter."""
        phrases: dict[Phrase, Span] = {}
        for text, span in self._texts:
            for phrase in _windows(words_of(text)):
                phrases.setdefault(phrase, span)
        return phrases

    @cached_property
    def _lengths_by_first_word(self) -> dict[str, set[int]]:
        lengths = defaultdict(set)
        for phrase in self._phrases:
            lengths[phrase[0]].add(len(phrase))
        return lengths

    def _found_in(self, words: list[str]) -> list[Phrase]:
        runs = (
            tuple(words[start : start + length])
            for start, word in enumerate(words)
            for length in self._lengths_by_first_word.get(word, ())
        )
        return list(dict.fromkeys(run for run in runs if run in self._phrases))

    def _is_telling(self, phrase: Phrase) -> bool:
        """Whether only the secret could have put it there. Open words can join up into a short phrase."""
        if sum(map(_weight, phrase)) >= WINDOW:
            return phrase not in self._open_phrases and any(map(str.isalpha, phrase))
        if not self._open_runs.issuperset(_runs_of_characters(phrase)):
            return True
        shortest = _SHORTEST_LONE_WORD if len(phrase) == 1 else _SHORTEST_TELLING_WORD
        long_words = [word for word in phrase if len(word) >= shortest and not word.isdigit()]
        return bool(long_words) and not self._open_vocabulary.issuperset(long_words)

    @cached_property
    def _open_words(self) -> list[str]:
        """All that players may read: open text, the settings, and what templates and kinds add."""
        secrets, publication = self.secrets, self.job.publication
        atlas = secrets.library.atlas
        blocks = (node for node in secrets.open_nodes() if isinstance(node, Block))
        texts = [atlas.open_words_of(block) or _own_text(block) for block in blocks]
        texts += [name for entry in secrets.library.entries if not entry.secret for name in _names_of(entry)]
        of_each_file = {(one.kind, one.span.file): one for one in secrets.library.entries if not one.secret}
        texts += [name for entry in of_each_file.values() for name in names_of_kind([entry], publication)]
        texts += [publication.span.file.text, publication.title, *publication.words.values()]
        texts += [kind.span.file.text for kind in secrets.library.kinds]
        return words_of(" ".join(texts))

    @cached_property
    def _open_phrases(self) -> set[Phrase]:
        return set(self._found_in(self._open_words))

    @cached_property
    def _open_runs(self) -> set[Phrase]:
        return _runs_of_characters([*self._open_words, *self._template_words])

    @cached_property
    def _open_vocabulary(self) -> set[str]:
        return {*self._open_words, *self._template_words}

    @cached_property
    def _template_words(self) -> list[str]:
        root = bundled() / "templates"
        ours = (path for path in root.rglob("*") if path.relative_to(root).parts[0] not in _NEVER_PRINTED)
        paths = [path for path in ours if path.suffix in (".html", ".yaml")]
        paths += (self.job.folder.root / "templates").rglob("*.html")
        texts = (path.read_text("utf-8", "ignore") for path in paths)
        return words_of(" ".join(texts))


def _weight(word: str) -> float:
    return 0.5 if has_full_width(word) else 1


def _windows(words: list[str]) -> Iterator[Phrase]:
    reach = [0, *accumulate(map(_weight, words))]
    for start in range(len(words)):
        end = bisect_left(reach, reach[start] + WINDOW)
        if start == 0 or end <= len(words):
            yield tuple(words[start:end])


def _runs_of_characters(words: Sequence[str]) -> set[Phrase]:
    """These do for Chinese, Japanese and Korean what long words do for English."""
    runs = zip(*(words[start:] for start in range(_TELLING_CHARACTERS)), strict=False)
    return {run for run in runs if all(map(has_full_width, run))}


def _names_of(entry: Entry) -> list[str]:
    cells = [cell for row in rows_of(entry) if not is_secret_row(row) for cell in row.cells]
    texts = (cell for cell in cells if isinstance(cell, str))
    return [entry.title, entry.kind, plural(entry.kind), entry.span.file.name, *entry.names, *texts]


def _own_text(block: Block) -> str:
    """Its words, without those of the blocks inside it."""
    return block.text if isinstance(block, Listing) else " ".join(_inline_texts(children_of(block)))


def _inline_texts(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        match node:
            case str():
                yield node
            case Code():
                yield node.text
            case Image():
                yield f"{node.alt} {node.caption}"
            case Reference() if not node.children:
                yield node.section or node.name
            case Block():
                pass
            case _:
                yield from _inline_texts(children_of(node))


def words_of(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("\xad", ""))


def _texts_in(path: str, content: bytes) -> Iterator[tuple[str, int]]:
    """What can be read from a file, each with the fewest words that count as a leak in it."""
    match PurePosixPath(path).suffix:
        case ".pdf":
            from dicepress.press.raster.text import text_in

            yield text_in(content), 1
        case ".zip" | ".epub":
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                for name in archive.namelist():
                    yield from _texts_in(name, archive.read(name))
        case ".html" | ".xhtml" | ".svg" | ".xml" | ".opf":
            yield from _texts_in_markup(content)
        case ".txt" | ".md":
            yield content.decode(errors="ignore"), 1
        case ".js" | ".json" | ".webmanifest":
            yield _unescaped(content.decode(errors="ignore")), _FEWEST_WORDS_IN_CODE


def _texts_in_markup(content: bytes) -> Iterator[tuple[str, int]]:
    from lxml import etree

    page = etree.fromstring(content, etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if page is not None:
        yield " ".join(page.xpath("//text()[not(parent::style or parent::script)] | //@alt | //@title")), 1
        hidden = page.xpath("//script/text() | //comment() | //@*[not(starts-with(., 'data:'))]")
        yield _unescaped(" ".join(map(str, hidden))), _FEWEST_WORDS_IN_CODE


def _unescaped(code: str) -> str:
    return _JSON_ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else " ", code)
