"""A translator's list of what is left to do."""

from dicepress.diagnostics import Span, counted
from dicepress.editions.translation.findings import Finding
from dicepress.model.translations import Translation


def to_do_as_text(lists: dict[Translation, list[Finding]]) -> str:
    lines = []
    for translation, left in lists.items():
        verdict = f"{counted(len(left), 'thing')} to do" if left else "nothing to do"
        lines.append(f"{translation.folder}, from {translation.original}: {verdict}")
        width = max((len(one.place.place) for one in left), default=0)
        lines += [
            f"  {one.place.place:{width}}  {one.state:12}  {one.message} ({one.original.place})"
            for one in left
        ]
    return "\n".join(lines)


def to_do_as_json(lists: dict[Translation, list[Finding]]) -> dict[str, object]:
    def place(span: Span) -> dict[str, object]:
        return {"file": span.file.name, "line": span.line}

    def item(one: Finding) -> dict[str, object]:
        return {"state": one.state, "words": one.message, **place(one.place), "original": place(one.original)}

    return {
        "translations": [
            {"folder": translation.folder, "translates": translation.original, "to_do": list(map(item, left))}
            for translation, left in lists.items()
        ]
    }
