"""The neutral game and the plugin runner. Knows neither VASSAL nor Europa."""
