"""The rules that every hex game has, one plugin to a file. Each is a thin judge of the reconstructed actions."""
