# A choice of ours, flagged in the text with [[id|]] and listed at the back of its book.
fields:
  topic: text
  says: text
