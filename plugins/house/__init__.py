"""Published Europa variants, one plugin to a file."""
