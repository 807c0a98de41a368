"""Every diagnostic code, with its default severity. Codes are stable; docs/diagnostics.md explains each."""

from typing import Literal

Severity = Literal["error", "warning"]

_ERRORS = """
    ambiguous-reference audience-required bad-expression bad-image bad-pdf bad-range bad-template bad-value
    bad-yaml circular-reference content-lost duplicate-id duplicate-key false-claim layout-failed
    limit-exceeded missing-field missing-image no-content out-of-range output-conflict outside-project
    overflow retired-term rival-rules rule-broken table-gap table-overlap table-unreachable unknown-field
    unknown-kind unknown-reference unknown-setting unreadable-file unsupported-version
"""
_WARNINGS = """
    bad-style extra-cells guessed-encoding layout-warning low-resolution missing-glyph no-search not-in-publication
    outside-safe-area page-count remote-image skipped-file stray-directive table-overshoot unsupported-html
    unsupported-markup not-imported
    unused-footnote
"""

CODES: dict[str, Severity] = {
    **dict.fromkeys(_ERRORS.split(), "error"),
    **dict.fromkeys(_WARNINGS.split(), "warning"),
}
