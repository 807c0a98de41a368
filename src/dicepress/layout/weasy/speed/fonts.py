"""The binder embeds a shared font for the whole book, so a part need not cut its own copy down."""

from typing import Any

from weasyprint.pdf.fonts import Font

from dicepress.layout.weasy.dismantling import source_if_shared
from dicepress.layout.weasy.patching import TASK


def leave_shared_uncut() -> None:
    plain = Font.clean

    def clean(font: Any, *rest: Any) -> None:
        task = TASK.get()
        if task.makes not in ("part", "folios") or not source_if_shared(font, task.shared_fonts):
            plain(font, *rest)

    Font.clean = clean
