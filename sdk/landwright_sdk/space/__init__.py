"""Where things are, what is near them, and how they get there. Golden tests freeze it all."""
