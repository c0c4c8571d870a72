"""A static index: mod zips, a list of them, and a page, for any folder or web server."""
