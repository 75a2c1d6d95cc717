"""Cases and backends in, results out. The command and pytest both run on this."""
