"""From table talk to declared attacks. Chat is testimony, so a line keeps every reading that it admits."""
