"""Measurements, which are no tests. docs/performance.md has the method and the figures."""
