"""Wishes: asking the adjudicators for a proposal, and settling it with the dice."""
