# DriveThruRPG's books, which Lightning Source prints. The page multiples are Lightning Source's own figures, and the
# size of the barcode's box is our choice. The rest are second-hand. Check them against the shop's template.
books:
  colour: cmyk
  pdfx: 2001
  ink_limit: 240
  bleed: 0.125in
  spine_bleed: false
  safe: 0.5in
  ppi: 300
  least_pages: 18
  multiple: 4
  multiples: {6.14in: 6}
  blank_last_page: true
  cover_apart: true
  spine_by_template: true
  lettered_from: 48
  barcode: 2x1.2in
