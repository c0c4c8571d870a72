"""`mod check`: play a mod's trials under variations, and compare the results."""
