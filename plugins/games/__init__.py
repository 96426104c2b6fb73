"""Games that are data alone: a folder each, with game.toml and its tables."""
