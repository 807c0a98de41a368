"""Each family of checks is a function from a Project to diagnostics."""

from collections.abc import Callable

from dicepress.checks.averages import check_averages
from dicepress.checks.claims import check_claims
from dicepress.checks.flowcharts import check_point_crawls
from dicepress.checks.forms import check_forms
from dicepress.checks.icons import check_icons
from dicepress.checks.maps import check_maps
from dicepress.checks.names import check_ids, check_terms
from dicepress.checks.procedures import check_procedures
from dicepress.checks.publications import check_publications
from dicepress.checks.requests import check_requests
from dicepress.checks.rules import check_rules
from dicepress.checks.tables import check_tables
from dicepress.diagnostics import Report
from dicepress.manuscript.outline.project import Project

CHECKS: list[Callable[[Project, Report], None]] = [
    check_ids,
    check_tables,
    check_claims,
    check_averages,
    check_maps,
    check_point_crawls,
    check_rules,
    check_procedures,
    check_forms,
    check_terms,
    check_publications,
    check_icons,
    check_requests,
]
