"""How much a hex holds."""
