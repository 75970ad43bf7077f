"""Score models on the jobs that users run, and say which one to ship."""
