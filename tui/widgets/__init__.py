"""The panes and dialogs of the live screen, one to a file."""
