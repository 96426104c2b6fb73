"""A writer of made-up VASSAL files for the tests and benchmarks. It shares no code with the reader."""
