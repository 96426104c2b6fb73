"""The game file: what it may say, and reading it."""
