"""Learning a map's terrain from its picture and a few examples."""
