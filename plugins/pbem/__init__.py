"""Checks on e-mail play that hold for any module."""
