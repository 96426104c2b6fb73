"""The terrain, its chart, the weather, and who owns each hex."""
