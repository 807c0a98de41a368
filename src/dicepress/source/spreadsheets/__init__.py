"""CSV, TSV and Excel, as spreadsheets save them."""
