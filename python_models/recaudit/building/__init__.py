"""Running a build: dbt, its parsed project, its database and its progress."""
