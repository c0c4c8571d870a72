"""A wish, its adjudicators, their answer, and the engine's settling of it."""
