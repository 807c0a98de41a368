fields:
  path: {ref: path, optional: true}   # left out where the player picks the path
  traits: {list: {ref: trait}}
  calling: {type: text, optional: true}
derived:
  on_path: where(traits, it.path == path)
  off_path: where(traits, it.path != path)
  paths: unique(traits.path)
  summaries: traits.summary
rules:
  - require: size(unique(traits)) == 3
    message: A prototype starts with three different traits.
  - require: size(path) == 0 or size(on_path) >= 2
    message: A path's prototype takes at least two traits from that path.
