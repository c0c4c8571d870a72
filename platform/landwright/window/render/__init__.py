"""Drawing the land, the sea and the sky with Panda3D."""
