"""The arrays that mod code writes to, and the checks on the numbers that it gives."""
