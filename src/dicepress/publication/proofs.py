"""The setting `proof`, and what keeps a proof from being taken for the finished book."""

from dataclasses import replace

from dicepress.diagnostics import Report
from dicepress.publication import options as types
from dicepress.publication.options import Option
from dicepress.publication.publication import Publication
from dicepress.publication.shared import EXTENDS, PAGE_IMAGES
from dicepress.source.nodes import Mapping, Scalar

PROOF = Option(
    "proof", types.FLAG, False, "Whether its pages have line numbers and a dated stamp, for proofreaders."
)
_APART = "keep the finished book, and add another publication with `extends:` and `proof: true`"


def in_place_of(base: Mapping, proof: Publication) -> Publication:
    """A shop's edition is set by which settings are its own. A proof of one must count the same ones as its own."""
    assert proof.written
    extends = [pair for pair in base.pairs if pair[0].text == EXTENDS.name]
    return replace(
        proof, written=Mapping([*proof.written.without([EXTENDS.name]).pairs, *extends], base.span)
    )


def check_proof(publication: Publication, report: Report) -> None:
    """What it only takes from the publication that it extends is made by that one."""
    for setting, whom in (("shop", "a shop"), (PAGE_IMAGES.name, "a store")):
        if publication[PROOF] and publication.sets(setting) and publication.values.get(setting):
            message = f"'{publication.name}' is a proof, so its files for {whom} are not made"
            hint = _APART if publication.sets(PROOF.name) else "give it `proof: false`"
            report.add("proof-for-sale", publication.span_of(setting), message, hint, "warning")


def report_offered_proof(name: Scalar, holder: Publication, report: Report) -> None:
    """A site may be where the proofreaders get it, but a bundle is for a store."""
    message = (
        f"'{name.text}' is a proof, with line numbers and a stamp, and '{holder.name}' would give it out"
    )
    report.add("proof-for-sale", name.span, message, _APART, "warning" if holder.format.is_web else "error")


def note_on_proof(publication: Publication) -> str:
    """What the line for the finished file should say of this."""
    if not publication[PROOF]:
        return ""
    return f"; a proof, with no files for {publication.shop.name}" if publication.shop else "; a proof"
