fields:
  path: {choice: [steel, guile]}
