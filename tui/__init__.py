"""The live screen. `watcher`, `saves`, `session`, `choices`, `answers` and `course` do not depend on Textual."""
