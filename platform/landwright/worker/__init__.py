"""The process that runs mod code, so that a mod which hangs or exits takes nothing else down."""
