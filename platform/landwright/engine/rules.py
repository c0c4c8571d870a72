"""The numbers of rules version 1. Changing one changes every world's hash."""

TICKS_PER_SECOND = 20
DAY_TICKS = 4800
CHECKPOINT_TICKS = 1200  # divides DAY_TICKS, so skipping idle ticks never skips a dawn

ENERGY_MAX = 1000
ENERGY_PER_TICK = 2
DAYLIGHT_MAX = 3

TILE = 64
MAX_RADIUS = 4096
MAX_STATE_BYTES = 256 * 1024
MAX_PARAMS_BYTES = 16 * 1024

HEIGHT = "height"
