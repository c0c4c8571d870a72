"""Who stands behind a release or an index: signatures, and the records that move a name."""
