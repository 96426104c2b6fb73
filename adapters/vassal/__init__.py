"""VASSAL's files: bytes, commands, pieces, places, events."""
