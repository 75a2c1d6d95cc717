"""The run file, and the views of it. Nothing here knows more than a run file holds."""
