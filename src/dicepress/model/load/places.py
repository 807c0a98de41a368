"""What a reference comes to when it names a key, and what `stats()` comes to."""

from contextlib import suppress

from dicepress.diagnostics import Report, did_you_mean, listing
from dicepress.dice.errors import AlreadyReported, DiceError
from dicepress.model.catalogue import Catalogue, Unresolved
from dicepress.model.entry import Target
from dicepress.model.maps.atlas import Atlas, Key
from dicepress.model.record import Record
from dicepress.prose.tree import Reference, Stats


def target_of(reference: Reference, catalogue: Catalogue, atlas: Atlas) -> Target:
    """A key goes by its bare name in its own file, and elsewhere if no entry has that name."""
    if key := _key_beside(reference, atlas):
        return key.target
    try:
        return catalogue.target(reference)
    except Unresolved as error:
        if error.code != "unknown-reference" or not atlas.keys:
            raise
        origin, name = reference.span.file, reference.section or reference.name
        page = catalogue.find(reference.name, origin) if reference.section and reference.name else None
        keys = atlas.named(name, origin, page)
        if len(keys) > 1:
            places = listing(f"the key at {key.span.place}" for key in keys[:4])
            hint = f"put its page first, as in {keys[0].entry.id}#{name}, or rename one of them"
            raise Unresolved(f"'{name}' could mean {places}", hint, name, "ambiguous-reference") from None
        if keys:
            return keys[0].target
        if not error.hint.startswith("did you mean"):
            error.hint = did_you_mean(name, (key.name for key in atlas.keys.values())) or error.hint
        raise


def _key_beside(reference: Reference, atlas: Atlas) -> Key | None:
    """An embed, and a reference within the place itself, mean what the place is named after, such as its monster."""
    if not atlas.keys or reference.section or reference.embeds or reference.is_path or reference.is_mark:
        return None
    origin = reference.span.file
    match [key for key in atlas.named(reference.name, origin) if key.span.file.name == origin.name]:
        case [key] if not key.section.overlaps(reference.span):
            return key
    return None


def stats_target(node: Stats, catalogue: Catalogue, report: Report) -> Target | None:
    """A monster comes before a page of the same name. The text may be code about something else, so it only warns."""
    name, origin = node.reference.name.strip("[]"), node.span.file
    with suppress(DiceError):
        return Target(catalogue.find(name, origin, "monster"))
    try:
        entry = catalogue.find(name, origin)
    except AlreadyReported:
        return None
    except Unresolved as error:
        report.add(error.code, node.span, f"{error}, so this prints as code", error.hint, "warning")
        return None
    if not isinstance(entry, Record):
        message = f"'{name}' is a {entry.kind} and has no stats, so this prints as code"
        report.add("unknown-reference", node.span, message, "name a monster here", "warning")
        return None
    return Target(entry)
