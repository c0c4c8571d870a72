"""The adjudicator that asks a language model."""
