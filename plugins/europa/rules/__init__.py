"""The standard Europa rules, one plugin to a file."""
