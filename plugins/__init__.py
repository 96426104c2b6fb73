"""Every rule, each registered through an entry point."""
