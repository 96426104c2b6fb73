"""From a declared attack to a result carried out."""
