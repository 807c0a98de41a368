"""The project's files, as the editor reads, writes, moves and remembers them."""
