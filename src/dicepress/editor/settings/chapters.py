"""A publication's chapters, and the list in the settings that decides them."""

from dicepress.diagnostics import Refusal, listing, on_disk
from dicepress.editor.settings.chapter_names import chapter_of, name_for, printed_by, written_out
from dicepress.editor.settings.settings_files import Json, SettingsFiles, group_of, items_of
from dicepress.editor.settings.yaml_places import Path
from dicepress.editor.settings.yaml_text import YamlText
from dicepress.editor.settings.yaml_values import Value, on_one_line
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.outline.project import Project
from dicepress.model.entry import Entry, Target
from dicepress.source.files import is_within
from dicepress.source.nodes import Node, Sequence


class Chapters:
    """A list that is inherited, or gathered whole from another publication, is changed where it is written."""

    def __init__(self, files: SettingsFiles, project: Project, publication: str) -> None:
        self._files, self._project = files, project
        for text in files.texts.values():
            if text.fault:
                raise Refusal(f"The chapters cannot be listed until {text.fault.span.place} is put right.")
        self._outlines = {outline.publication.name: outline for outline in project.outlines}
        if publication not in self._outlines:
            raise Refusal(f"“{publication}” has no chapters until its settings are put right.")
        self.outline = self._outlines[publication]
        if not self.outline.publication.format.has_contents:
            raise Refusal(f"“{publication}” is made of other publications, so it has no chapters.")
        self._owner, self._key = self._source(publication)
        match self._written:
            case [item] if (other := self._gathered_by(item)) and other.publication.contents:
                self._owner, self._key = self._source(other.publication.name)
        self._implied = [] if self._is_written else written_out(self.outline, project, self._text.file)
        self.items = self._written if self._is_written else [item for item, _, _ in self._implied]

    def _gathered_by(self, item: Value) -> Outline | None:
        name = str(group_of(item).get("publication"))
        return self._outlines.get(self.outline.publication.meant_by(name))

    def _source(self, name: str) -> tuple[str, str]:
        """The publication and the setting in which its list is written, or would be."""
        publication = self._outlines[name].publication
        keys = (
            ["players"]
            if publication.part_of
            else ["panels", "contents"]
            if publication.format.has_panels
            else ["contents"]
        )
        lineage = self._files.lineage(publication.part_of or name)
        for key in keys:
            owner = next((one for one, settings in lineage.items() if key in settings), None)
            if owner and lineage[owner][key] != "":
                return owner, key
        return publication.part_of or name, keys[0]

    @property
    def _text(self) -> YamlText:
        return self._files.texts[self._files.file_of(self._owner)]

    @property
    def _path(self) -> Path:
        return [*self._files.path_to(self._owner), self._key]

    @property
    def _is_written(self) -> bool:
        return self._text.get(self._path) not in (None, "")

    @property
    def _written(self) -> list[Value]:
        return items_of(self._text.get(self._path))

    def described(self) -> Json:
        if self._is_written:
            node: Node | None = self._text.root
            for step in self._path:
                node = node.get(str(step))  # type: ignore[union-attr]
            assert node
            nodes = node.items if isinstance(node, Sequence) else [node]
            rows = [self._row(item, one) for item, one in zip(self.items, nodes, strict=True)]
        else:
            rows = [{"title": title, **_place_of(entry)} for _, title, entry in self._implied]
        return {
            "publication": self.outline.publication.name,
            "owner": self._owner,
            "isListed": self._is_written,
            "items": self.items,
            "rows": rows,
            "others": [{"file": name, "title": page.title} for name, page in self.left_out().items()],
        }

    def _row(self, item: Value, node: Node) -> Json:
        own_line = {"file": node.span.file.name, "line": node.span.line}
        if other := self._gathered_by(item):
            return {
                "title": other.publication.title,
                "detail": f"All of “{other.publication.name}”",
                **own_line,
            }
        chapter = chapter_of(node, self._project)
        if not chapter.entries:
            return {
                "title": chapter.title or on_one_line(item),
                "detail": "Nothing was found",
                "isMissing": True,
                **own_line,
            }
        first = chapter.entries[0]
        return {
            "title": chapter.name or on_one_line(item),
            "isPart": chapter.is_divider,
            "isSecret": not any(self.outline.may_show(Target(entry)) for entry in chapter.entries),
            "detail": listing([entry.title for entry in chapter.entries[not chapter.title :]][:3])
            if len(chapter.entries) > 1
            else "",
            **_place_of(first),
        }

    def left_out(self) -> dict[str, Entry]:
        """The files of which it holds nothing, even unseen by its readers."""
        publication, home = self.outline.publication, self._text.file.folder
        if not self._is_written:
            return {}
        held = files_in(self.outline)
        for item in publication.contents.items if isinstance(publication.contents, Sequence) else ():
            held |= {entry.span.file.name for entry in chapter_of(item, self._project).entries}
        held |= set(map(on_disk, held))
        return {
            name: page
            for name, page in self._project.library.files.items()
            if name not in held and on_disk(name) == name and name.startswith(f"{home}/".lstrip("/"))
        }

    def move(self, index: int, to: int) -> None:
        self._files.put(self._listed().move(self._path, index, to))

    def take_out(self, index: int) -> None:
        if len(self.items) == 1:
            raise Refusal("This is the only chapter. Add another before you take it out.")
        self._files.put(self._listed().remove([*self._path, index]))
        # What this chapter embedded in a secret could now be printed by a folder or a selection.
        before = printed_by(self._project)
        for name, printed in printed_by(self._files.load()).items():
            gained = [id for _, _, id in printed.keys() - before[name].keys()]
            if gained and not self._outlines[name].shows_secrets:
                raise Refusal(
                    f"Nothing was changed: without this chapter, the readers of “{name}” would get {min(gained)}, "
                    "which is kept from them now. Give that `audience: referee` or `audience: players` first."
                )

    def add(self, file: str) -> list[Outline]:
        """The publications that gain it, since several may share one list."""
        if not (page := self.left_out().get(file)):
            raise Refusal(f"{file} is in “{self.outline.publication.name}” already, or is no longer there.")
        name = name_for(page, self._project, self._text.file)
        self._files.put(self._listed().insert(self._path, len(self.items), name))
        return [
            outline
            for outline in self._files.load().outlines
            if file in files_in(outline) - files_in(self._outlines[outline.publication.name])
        ]

    def _listed(self) -> YamlText:
        """The text, with the chapters written as a list."""
        if self._is_written:
            return self._text.set(self._path, self.items)
        self._files.put(self._files.with_publications(self._text.name).set(self._path, self.items))
        before, after = printed_by(self._project), printed_by(self._files.load())
        if changed := [f"“{name}”" for name in before if before[name] != after[name]]:
            raise Refusal(
                f"Nothing was changed, because a list of these chapters would change what {listing(changed)} holds. "
                f"Write `contents:` for each in {self._text.name}."
            )
        self._files.notes.append(f"“{self._owner}” now has a list of chapters, and holds only those.")
        if any(chapter.peers and len(chapter.entries) > 1 for chapter in self.outline.chapters):
            self._files.notes.append("Short files no longer run on: each starts a page.")
        return self._text


def files_in(outline: Outline) -> set[str]:
    return {item.span.file.name for item in outline.homes if isinstance(item, Entry)}


def _place_of(entry: Entry) -> Json:
    return {"file": on_disk(entry.span.file.name), "line": entry.span.line}


def chapters(files: SettingsFiles, publication: str) -> Json:
    return Chapters(files, files.load(), publication).described()


def move_chapter(files: SettingsFiles, publication: str, items: list[Value], index: int, to: int) -> None:
    _as_seen(files, publication, items).move(index, to)


def take_out_chapter(files: SettingsFiles, publication: str, items: list[Value], index: int) -> None:
    _as_seen(files, publication, items).take_out(index)


def _as_seen(files: SettingsFiles, publication: str, items: list[Value]) -> Chapters:
    found = Chapters(files, files.load(), publication)
    if found.items != items:
        raise Refusal("The chapters have changed meanwhile. Look at the list, and try again.")
    return found


def add_chapter(files: SettingsFiles, publication: str, file: str) -> Json:
    gaining = Chapters(files, files.load(), publication).add(file)
    names = [
        f"“{one.publication.name}”" + (" (for players)" if _is_for_players(one) else "") for one in gaining
    ]
    return {"readers": listing(names) if names else "", "reachesPlayers": any(map(_is_for_players, gaining))}


def _is_for_players(outline: Outline) -> bool:
    return not outline.shows_secrets and (
        outline.publication.has("audience") or bool(outline.publication.part_of)
    )


def home_for(files: SettingsFiles, in_view: str, file: str) -> Json:
    """The publication that a new page belongs in: the booklet in view, or else the first; none if that holds it."""
    project = files.load()
    near = [
        one.publication
        for one in project.outlines
        if one.publication.format.has_contents and is_within(file, one.publication.home)
    ]
    best = min(near, key=lambda one: (not one.format.is_bound, one.name != in_view), default=None)
    is_left_out = best and file in Chapters(files, project, best.name).left_out()
    return (
        {"publication": best.name, "isBooklet": best.format.is_bound}
        if best and is_left_out
        else {"publication": ""}
    )
