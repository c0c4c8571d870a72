"""What a local mod may have."""

LOCAL_HOOKS = (
    "landwright_adjudicators",
    "landwright_readouts",
    "landwright_panels",
    "landwright_overlays",
)
"""Of the host's hooks, those that only look or advise."""
