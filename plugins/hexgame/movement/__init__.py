"""Zones of control, routes, and the verdict on a move."""
