"""`python -m recaudit`, for when the command is not on the PATH."""

from recaudit.commands.main import main

main()
