"""Test the sandbox, for a host that must report on it before any worker starts."""

import sys

from landwright.worker.confinement import confine

print(confine(online=False, readable=(), canary=sys.argv[1]))
