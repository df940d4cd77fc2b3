"""The one error that users are meant to read."""


class LearningError(Exception):
    """Stops the build. Its message names the cause and the fix."""
