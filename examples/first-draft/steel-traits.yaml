# mistake (table-gap): five traits cannot fill a d6, and nothing says to re-roll.
kind: table
roll: d6
rows: {from: trait, where: "path == 'steel'"}
