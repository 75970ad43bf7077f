"""The lists whose names say nothing of what is on them."""

from todolite.core.normalise import DEFAULT_LIST

CATCH_ALLS = {DEFAULT_LIST, "to do", "todo", "to-do", "todos", "to do list", "tasks", "my tasks", "reminders"}
CATCH_ALLS |= {"today", "tomorrow", "this week", "next week", "later", "someday"}
CATCH_ALLS |= {"misc", "miscellaneous", "general", "other", "stuff", "random"}
