"""Case files as pytest tests: the part of the plugin that needs the engine."""
