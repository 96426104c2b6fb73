"""What `umpire init` writes, and the slips that it points out."""
