"""Maps and flowcharts as HTML."""
