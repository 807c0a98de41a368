"""What writes each kind of node. The fences add theirs."""

from dicepress.manuscript import blocks as resolved
from dicepress.manuscript import phrases
from dicepress.prose import tree
from dicepress.render.arrange.rows import abreast
from dicepress.render.context import Writers
from dicepress.render.html import (
    blanks,
    blocks,
    entries,
    entry_views,
    headings,
    inlines,
    mentions,
    name_lists,
    notes,
    pictures,
    tallies,
)
from dicepress.render.html.tables import tabular

WRITERS = Writers(
    blocks={
        tree.Paragraph: blocks.paragraph,
        tree.ItemList: blocks.item_list,
        tree.Quote: blocks.callout,
        tree.Listing: blocks.listing,
        tree.Rule: blocks.rule,
        tree.Break: blocks.page_break,
        resolved.Title: headings.heading,
        resolved.Article: entries.article,
        resolved.Excerpt: blocks.excerpt,
        resolved.Missing: blocks.missing,
        resolved.NameList: name_lists.name_list,
        resolved.Abreast: abreast,
        resolved.Tabular: tabular,
        resolved.Illustration: pictures.illustration,
    },
    inlines={
        tree.Styled: inlines.styled,
        tree.Code: inlines.code,
        tree.Link: inlines.link,
        tree.Blank: blanks.blank,
        tree.Tally: tallies.tally,
        tree.Inset: inlines.inset,
        tree.Icon: inlines.icon,
        phrases.Verbatim: inlines.verbatim,
        phrases.Numeral: inlines.numeral,
        phrases.Passage: inlines.passage,
        phrases.Answer: inlines.answer,
        phrases.Rollable: inlines.rollable,
        phrases.Indexed: inlines.indexed,
        phrases.Mention: mentions.mention,
        phrases.Note: notes.call,
        phrases.Picture: pictures.inline_picture,
        phrases.WaysOut: mentions.ways_out,
        resolved.StatLine: entry_views.stat_line,
    },
)
