"""From a line of chat to a result carried out."""
