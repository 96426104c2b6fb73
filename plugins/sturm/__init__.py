"""Sturm Europa, a block game on areas."""
