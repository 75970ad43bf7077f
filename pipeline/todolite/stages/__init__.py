"""The stage table, freshness and artifact I/O: the only code that knows a project's paths."""
