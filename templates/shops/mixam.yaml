# Bleed, safe margin and the page multiple are Mixam's published figures, in inches. The rest are our estimates:
# the spine depends on the paper, so take it from your quote and give it as `spine:`.
books:
  bleed: 0.125in
  safe: 0.25in
  ppi: 300
  multiple: 4
  least_pages: 4
  cover_apart: true
  stitched_up_to: 64
  page_thickness: 0.055mm
  spine_extra: 0.5mm
cards:
  bleed: 0.125in
  safe: 0.25in
  ppi: 300
