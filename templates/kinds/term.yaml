# A word in a glossary: its title, and its meaning under `text:`. List its old names under `retired:`.
fields: {}
