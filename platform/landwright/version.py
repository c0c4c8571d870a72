"""The host's version. Files record it for diagnosis only."""

VERSION = "0.2.0"
