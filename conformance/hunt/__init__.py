"""Looking past the stated cases: shrinking a failure, searching, sweeping, bisecting."""
