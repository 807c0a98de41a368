"""A Markdown file parsed as a pure function of its name and text, so that the result can be remembered."""

from dataclasses import dataclass

from dicepress.codes import Severity
from dicepress.diagnostics import Doubt, Report, Secret, SourceFile, Span
from dicepress.prose.blocks.rules import parse_markdown
from dicepress.prose.tree import Block, frozen


@dataclass(frozen=True)
class _Finding:
    code: str
    span: Span
    message: str
    hint: str
    severity: Severity | None = None
    once_a_file: bool = False


@dataclass(frozen=True, eq=False)
class ParsedFile:
    file: SourceFile
    blocks: list[Block]
    findings: tuple[_Finding, ...]
    waivers: tuple[tuple[str, Span, Span], ...]
    secrets: tuple[Secret, ...]
    doubts: tuple[Doubt, ...]

    def report_to(self, report: Report) -> None:
        """Say what parsing found. Every run that uses the result must do this."""
        for found in self.findings:
            if found.once_a_file:
                report.add_once(found.code, found.span, found.message, found.hint)
            else:
                report.add(found.code, found.span, found.message, found.hint, found.severity)
        for waiver in self.waivers:
            report.waive(*waiver)
        report.secrets += self.secrets
        for doubt in self.doubts:
            report.doubt(doubt)


class _Recorder(Report):
    def __init__(self) -> None:
        super().__init__()
        self.findings: list[_Finding] = []
        self.waivers: list[tuple[str, Span, Span]] = []

    def add(self, code: str, span: Span, message: str, hint: str, severity: Severity | None = None) -> None:
        self.findings.append(_Finding(code, span, message, hint, severity))

    def add_once(self, code: str, span: Span, message: str, hint: str) -> None:
        self.findings.append(_Finding(code, span, message, hint, once_a_file=True))

    def waive(self, code: str, region: Span, written_at: Span) -> None:
        self.waivers.append((code, region, written_at))


def parse(file: SourceFile, start: int = 0, line_breaks: bool = False) -> ParsedFile:
    """`start` is the offset after any front matter. With `line_breaks`, each new line in a paragraph is kept."""
    recorder, text = _Recorder(), Span(file, start, len(file.text))
    blocks = frozen(parse_markdown(text.text, text, recorder, line_breaks))
    findings, waivers = tuple(recorder.findings), tuple(recorder.waivers)
    return ParsedFile(file, blocks, findings, waivers, tuple(recorder.secrets), tuple(recorder.doubts))
