"""The voyage: a ship's officers cross a chart of hexes, watch by watch."""
