# Bleed, safe margin and resolution are Lulu's published figures. The page limits, gutter and spine formula
# (pages / 444 + 0.06 in) are second-hand. Check them against Lulu's template before you order.
books:
  bleed: 0.125in
  safe: 0.5in
  gutter: 0.125in
  ppi: 300
  multiple: 4
  least_pages: 4
  most_pages: 800
  cover_apart: true
  stitched_up_to: 48
  page_thickness: 0.002252in
  spine_extra: 0.06in
