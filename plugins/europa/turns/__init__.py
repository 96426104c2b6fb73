"""When things happened: turns, sides and phases."""
