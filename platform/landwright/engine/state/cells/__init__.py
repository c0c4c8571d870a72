"""The storage of one layer's cells."""
