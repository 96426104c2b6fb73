"""Overruns, worked out from what left the map."""
