title: A First Draft
exclude: [README.md]
publications:
  # mistake (rival-rules): both casting systems are in force at once.
  draft:
    format: booklet
    contents: [skills, characters, pool-magic, slot-magic, combat]
