"""Ways to reach a model. Each SDK is imported only when it is asked for."""
