"""Picture files and icons: finding, checking, cleaning and scaling them."""
