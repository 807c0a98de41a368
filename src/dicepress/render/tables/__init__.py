"""Tables, set to suit their room."""
