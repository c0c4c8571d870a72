"""Worker processes run mod code, so that a mod which hangs or exits cannot take the host down."""
