"""What a to-do's writer will do, where and when."""
