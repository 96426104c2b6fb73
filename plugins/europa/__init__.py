"""The Europa series: units, terrain, and the computations that its rules share."""
