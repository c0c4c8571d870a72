"""What runs in the art worker. No other process may import these modules."""
