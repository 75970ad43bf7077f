"""Tables in any container, and the meaning of their columns."""
