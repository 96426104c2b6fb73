"""Drawing places as terminal cells."""
