"""Which site is which other in another language, and which of their chapters answer to each other."""

from collections import defaultdict
from dataclasses import replace

from dicepress.manuscript.outline.contents import ChosenChapter
from dicepress.manuscript.outline.outline import Outline


def with_other_languages(outlines: list[Outline]) -> list[Outline]:
    originals = {
        one.publication.home: one.publication.translates for one in outlines if one.publication.translates
    }

    def first_of(home: str) -> str:
        return first_of(originals[home]) if home in originals else home

    # Only sites for the same readers meet, so no players' site leads to a referee's.
    kin: dict[tuple[str, bool], dict[str, list[Outline]]] = defaultdict(lambda: defaultdict(list))
    for outline in outlines:
        if outline.publication.format.links_languages and outline.chapters:
            home = outline.publication.home
            kin[first_of(home), outline.shows_secrets][home].append(outline)
    linked = {}
    for by_home in kin.values():
        for ours in by_home.values():
            for site in ours:
                found = (_site_like(site, ours, theirs) for theirs in by_home.values())
                if len(sites := tuple(one.publication for one in found if one)) > 1:
                    linked[site] = replace(
                        site, publication=replace(site.publication, in_each_language=sites)
                    )
    return [linked.get(outline, outline) for outline in outlines]


def _site_like(site: Outline, ours: list[Outline], theirs: list[Outline]) -> Outline | None:
    """Its namesake. Those that have none are paired in order."""
    our_names, their_names = (
        {one.publication.written_name: one for one in sites} for sites in (ours, theirs)
    )
    our_rest = (one for name, one in our_names.items() if name not in their_names)
    their_rest = (one for name, one in their_names.items() if name not in our_names)
    in_order = dict(zip(our_rest, their_rest, strict=False))
    return their_names.get(site.publication.written_name) or in_order.get(site)


def chapters_alike(ours: Outline, theirs: Outline) -> dict[ChosenChapter, ChosenChapter]:
    """By the names of their files, or else by their places if both have as many."""
    our_files, their_files = _by_file(ours), _by_file(theirs)
    alike: dict[ChosenChapter, ChosenChapter] = {}
    for name, chapters in our_files.items():
        if len(chapters) == len(their_files.get(name, ())):
            alike = dict(zip(chapters, their_files[name], strict=True)) | alike
    if len(ours.chapters) == len(theirs.chapters):
        pairs = zip(ours.chapters, theirs.chapters, strict=True)
        alike = {one: other for one, other in pairs if other not in alike.values()} | alike
    return alike


def _by_file(outline: Outline) -> dict[str, list[ChosenChapter]]:
    found = defaultdict(list)
    for chapter in outline.chapters:
        for name in dict.fromkeys(entry.span.file.name for entry in chapter.entries):
            found[name.removeprefix(f"{outline.publication.home}/")].append(chapter)
    return found
