"""A made-up module with saves and logs, for the demo and the tests."""
