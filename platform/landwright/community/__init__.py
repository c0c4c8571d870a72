"""A community's repository: submissions, their gate, and the signed site that they enter."""
