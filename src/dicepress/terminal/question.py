"""Turns what was typed after `odds` or `roll` into an expression, within a project if there is one."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from dicepress.diagnostics import Report, SourceFile
from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import BUILT_IN, NoNames
from dicepress.dice.parser import parse
from dicepress.dice.syntax import Call, Expr, Literal, Name, parts
from dicepress.dice.values import Scope
from dicepress.source.files import SOURCES, Folder

if TYPE_CHECKING:
    from dicepress.model.library import Library


@dataclass(frozen=True)
class Question:
    expr: Expr
    label: str
    scope: Scope
    library: "Library | None" = None


def question_from(typed: SourceFile, project: Path | None, report: Report) -> Question:
    """Bare dice need no project, so none is read for them. An id alone means "roll that"."""
    text = typed.text
    with suppress(DiceError):
        expr = parse(text)
        if not any(map(_needs_project, parts(expr))):
            return Question(expr, text, NoNames())
    if project is None and not any(p.suffix in SOURCES for p in Path().iterdir()):
        return Question(parse(text), text, NoNames())
    from dicepress.model.catalogue import FolderScope, Unresolved
    from dicepress.pipeline.loading import load_project
    from dicepress.source.cache import Cache

    library = load_project(replace(Folder.at(project or Path()), cache=Cache.of_user()), report).library
    scope = FolderScope(library, SourceFile(""))
    for kind in ("table", "procedure"):
        try:
            entry = library.find(text, scope.origin, kind)
        except Unresolved as error:
            if error.code == "ambiguous-reference":
                raise
        else:
            expr = Call("roll", (Literal(text),)) if kind == "table" else Call(text, ())
            return Question(expr, entry.title, scope, library)
    if re.fullmatch(r"[^\W\d][\w/-]*( \w+)*", text) and not re.search(r"\b\d*d\d| (and|or|in|if) ", text):
        entry = library.find(text, scope.origin)
        raise DiceError(
            f"'{entry.title}' is a {entry.kind}, which cannot be rolled", "`dicepress list` shows the tables"
        )
    return Question(parse(text), text, scope, library)


def _needs_project(part: Expr) -> bool:
    if isinstance(part, Call):
        return part.name not in BUILT_IN or part.name in ("roll", "lookup", "entries")
    return isinstance(part, Name)
