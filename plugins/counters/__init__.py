"""What each counter is."""
