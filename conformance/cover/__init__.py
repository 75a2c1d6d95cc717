"""Templates that every operator shares: cases for combinations of types, shapes and data."""
