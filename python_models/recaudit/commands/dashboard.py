"""`make dashboard`: serve the boards, to this machine only."""

import os

from recaudit.commands.boards import become_dct

if __name__ == "__main__":
    become_dct("serve", "--host", "127.0.0.1", "--port", os.environ.get("RECAUDIT_PORT") or "8321")
