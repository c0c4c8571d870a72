"""The modder's instruments in the window: blame for a cell, and timings."""
