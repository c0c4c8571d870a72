"""A trial of the confinement, for a host that must tell of it before any worker starts."""

import sys

from landwright.worker.confinement import confine

print(confine(online=False, readable=(), canary=sys.argv[1]))
