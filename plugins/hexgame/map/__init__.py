"""The terrain, its chart, the weather, and what it costs to move."""
