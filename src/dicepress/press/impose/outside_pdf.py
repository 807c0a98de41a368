"""Opens a PDF that dicepress did not make, and says plainly what is wrong with one that cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pikepdf

from dicepress.press.placing import Leaf, flatten_form, leaves_of


class BadPdf(Exception):
    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint


@contextmanager
def leaves_in(source: Path) -> Iterator[list[Leaf]]:
    """Damage may show only when a page is drawn, so the whole block is covered."""
    try:
        with pikepdf.open(source) as pdf:
            flatten_form(pdf)
            leaves = leaves_of(pdf)
            if faults := pdf.check_pdf_syntax() or ([] if leaves else ["it has no pages"]):
                raise pikepdf.PdfError(faults[0])
            yield leaves
    except pikepdf.PasswordError:
        hint = "open it with its password, save or print a copy without one, and impose that"
        raise BadPdf("this PDF is encrypted, and needs a password", hint) from None
    except (pikepdf.PdfError, ValueError, TypeError, ZeroDivisionError) as error:
        cause = str(error).replace(f"{source}: ", "").removeprefix("WARNING: ")
        raise BadPdf(f"this is damaged, or is not a PDF ({cause})", "export or download it again") from None
