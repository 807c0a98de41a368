"""What readers are to call each download. Most have only their project's title, and ids are the author's."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from dicepress.prose.typography import name_of_language
from dicepress.publication.proofs import PROOF
from dicepress.publication.publication import Publication
from dicepress.render.document import Job
from dicepress.source.names import title_from


class Subject(NamedTuple):
    """What a publication holds. `parts` are the names of its chapters or its cards."""

    title: str
    parts: tuple[str, ...]
    is_for_referee: bool
    is_filled: bool


def subject_of(has_secrets: bool, job: Job) -> Subject:
    publication, manuscript = job.publication, job.manuscript
    chapters = [chapter.name for chapter in manuscript.chapters if not chapter.role]
    is_sheet = publication.format.name == "handout" and len(chapters) == 1
    held = publication.language.punctuated(chapters[0] if is_sheet else manuscript.deck.holds)
    title = publication.title if publication.sets("title") or not held else held
    return Subject(
        title, (*chapters, *(card.name for card in manuscript.cards)), has_secrets, any(manuscript.fills)
    )


def titles_of(subjects: Mapping[Publication, Subject], words: Mapping[str, str]) -> dict[Publication, str]:
    """Each has its subject and its sort. Two that would be alike also say how they differ."""
    notes: dict[Publication, list[str]] = {}
    for one, subject in subjects.items():
        sort = words[one.format.name] if one.format.name in ("cards", "epub", "screen") else ""
        notes[one] = [sort] if sort.casefold() not in subject.title.casefold() else []

    def title(one: Publication) -> str:
        return f"{subjects[one].title} ({', '.join(notes[one])})" if notes[one] else subjects[one].title

    differences: list[Callable[[Publication], str]] = [
        lambda one: name_of_language(one.lang),
        lambda one: words["for_players"] if one.part_of else "",
        lambda one: words["referee_only"] if subjects[one].is_for_referee else "",
        lambda one: words["filled_in"] if subjects[one].is_filled else "",
        lambda one: words["proof"] if one[PROOF] else "",
        lambda one: one.subtitle if one.sets("subtitle") else "",
        lambda one: one.edition_line,
        lambda one: _own_part(one, subjects, title),
        lambda one: one.trim.described,
        lambda one: title_from(one.written_name),
        lambda one: one.name,
    ]
    for difference in differences:
        alike: dict[str, dict[Publication, str]] = {}
        for one in subjects:
            alike.setdefault(title(one), {})[one] = difference(one)
        for told in alike.values():
            for one, note in told.items():
                if note and len(set(told.values())) > 1:
                    notes[one].append(note)
    return {one: title(one) for one in subjects}


def _own_part(
    one: Publication, subjects: Mapping[Publication, Subject], title: Callable[[Publication], str]
) -> str:
    """Its first chapter, if no other of its title has that."""
    others = (
        subject for other, subject in subjects.items() if other is not one and title(other) == title(one)
    )
    first = "".join(subjects[one].parts[:1])
    return "" if any(first in other.parts for other in others) else first
