"""A worker as an operating-system process, seen from the host."""
