"""Odds blocks, worked out only when they or what they look up have changed."""

from dicepress.diagnostics import Report
from dicepress.dice.values import Scope
from dicepress.fences.odds import Odds, read_odds
from dicepress.model.dice_memo import DiceMemo, is_plain
from dicepress.prose.tree import Listing


def remembered_odds(listing: Listing, scope: Scope, memo: DiceMemo, report: Report) -> Odds | None:
    """A block that has anything to report is worked out every time, since a diagnostic says where things stand."""
    reported = report.count

    def can_keep(odds: Odds | None) -> bool:
        return bool(odds and report.count == reported and all(is_plain(tuple(row)) for row in odds.cells))

    return memo.recall(("odds", listing.text, scope), lambda: read_odds(listing, scope, report), can_keep)
