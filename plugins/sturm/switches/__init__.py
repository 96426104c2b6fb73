"""Sturm Europa's rules as plugins that can be switched off. Each loads its code only when the game is played."""
