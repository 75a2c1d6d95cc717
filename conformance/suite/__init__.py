"""Cases: reading them from files, making their inputs, selecting and writing them."""
