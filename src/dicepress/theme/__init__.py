"""How a publication looks: its style sheets, colours, fonts and templates."""
