"""Writes a mention again with another name, in the way that it was written before."""

import re
from collections.abc import Iterator
from functools import cached_property

from dicepress.diagnostics import Refusal, Span
from dicepress.language.editing.edits import Edit, inserted, is_in_yaml
from dicepress.language.links import encoded
from dicepress.language.mentions import Mention
from dicepress.manuscript.outline.secrets import Secrets
from dicepress.model.library import Library
from dicepress.prose.tree import Embed, Node
from dicepress.source.names import slug


def as_word(name: str) -> str:
    """An id's hyphens would be minus signs in an expression."""
    return slug(name).replace("-", "_")


class Respeller:
    def __init__(self, library: Library) -> None:
        self._secrets = Secrets(library)

    @cached_property
    def _open(self) -> set[Node]:
        """An embed on a line of its own prints nothing of a secret. One within a sentence is a reference."""
        nodes = set(self._secrets.open_nodes())
        return nodes - {node.reference for node in nodes if isinstance(node, Embed)}

    def edits(self, mention: Mention, span: Span, name: str) -> Iterator[Edit]:
        """`span` is the part of the mention that `name` replaces."""
        if mention.form == "link":
            name = encoded(name)
        elif mention.form == "word":
            name = as_word(name)
        elif mention.form == "quoted":
            name = re.sub("['’\":,]", "", name)
        elif is_in_yaml(span):
            # Names match without these marks, which YAML or a sheet might take for its own.
            is_in_quotes = re.search(r"(^|[\s\[{,])'", span.file.at(span.line).text)
            name = re.sub('[:,"]', "", name.replace("'", "’") if is_in_quotes else name)
        yield Edit(span, name)
        if self._would_tell(mention):
            yield self._label(mention)

    def _would_tell(self, mention: Mention) -> bool:
        """Players read a reference to a secret as the words in its brackets, which must not become its new name."""
        reference, target = mention.reference, mention.target
        if not reference or reference.children:
            return False
        return (
            self._secrets.holds(target.entry) or target.block in self._secrets.blocks
        ) and reference in self._open

    def _label(self, mention: Mention) -> Edit:
        reference, file = mention.reference, mention.span.file
        if not reference or mention.form != "wiki" or reference.is_mark:
            raise Refusal(
                f"Players would read the new name of a secret at {mention.span.place}. Give that link a label."
            )
        is_in_table = "|" in re.sub(r"\[\[.*?\]\]", "", file.at(mention.span.line).text)
        bar = "\\|" if is_in_table and not is_in_yaml(mention.span) else "|"
        return inserted(bar + mention.span.text, file, reference.span.end - len("]]"))
