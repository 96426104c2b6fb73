"""Where each unit was, and in whose phase."""
