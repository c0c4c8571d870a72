"""The adjudicator that needs no model."""
