"""Costs, zones of control, paths, and the verdict on a move."""
