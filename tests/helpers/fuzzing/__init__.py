"""Fuzzing for every reader of untrusted bytes. pytest runs a few seeded cases, atheris many."""
