"""`--deep`: the checks that play as a long game would."""
