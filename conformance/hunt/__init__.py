"""Looking past the stated cases: shrinking a failure, searching, and sweeping lengths."""
