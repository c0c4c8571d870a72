"""Syncs and verifies saves, and prints their hashes. It runs on the other system.

One process does them all, as starting Python there takes longer than verifying a save.
"""

import sys
from contextlib import redirect_stdout

from landwright import verify
from landwright.cli import app

if __name__ == "__main__":
    for save in sys.argv[1:]:
        with redirect_stdout(sys.stderr):
            app(["mod", "sync", save, "--yes"], standalone_mode=False)
        print(verify(save).summary.world_hash)
