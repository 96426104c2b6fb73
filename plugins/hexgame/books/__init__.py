"""Balancing the books: the changes on the map that no move or combat explains."""
