"""The engine for hex wargames. A game file says what is particular to each; this package names none of them."""
