"""The fonts that a setting can choose."""

from dicepress.publication.options import WRITTEN_TEXT, group_of

FONTS = {
    "body": "font-body",
    "headings": "font-heading",
    "tables": "font-sans",
    "titles": "font-display",
    "mono": "font-mono",
}
"""Each setting, and the CSS property that it sets."""

FONT = WRITTEN_TEXT.of_kind("font")
FONT_CHOICES = group_of(dict.fromkeys(FONTS, FONT))
