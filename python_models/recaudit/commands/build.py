"""`make build`: `dbt build`, once the database is known to be free."""

import os
import sys

from dbt.cli.main import dbtRunner

from recaudit.commands.database import database_path, sole_use


def main() -> None:
    with sole_use(database_path()):
        result = dbtRunner().invoke(["build", "--vars", os.environ.get("RECAUDIT_VARS") or "{}"])
    sys.exit(0 if result.success else 1)


if __name__ == "__main__":
    main()
