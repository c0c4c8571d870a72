"""The replay file: recording a game, writing it, reading it and running it again."""
