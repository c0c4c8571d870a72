"""Cues as they play: what is to be drawn and heard at each moment."""
