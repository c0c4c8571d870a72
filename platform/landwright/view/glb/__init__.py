"""A world as a glTF scene. Its space is x east, y up and z south, and its unit is a cell."""
