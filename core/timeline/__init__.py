"""When things happened: play cut into turns, sides and phases, for any sequence of play."""
