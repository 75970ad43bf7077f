"""Find the tasks that were entered twice."""
