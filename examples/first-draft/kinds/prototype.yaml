fields:
  path: {choice: [steel, guile]}
  traits: {list: {ref: trait}}
derived:
  off_path: where(traits, it.path != path)
  best_ranks: each(traits, 6 if it.path == path else 5)
rules:
  - require: size(traits) == 3
    message: A prototype has three traits.
