"""The one exception that users are meant to see."""


class TodoliteError(Exception):
    """A problem the user can fix. The message names the file or setting, the cause and the fix."""
