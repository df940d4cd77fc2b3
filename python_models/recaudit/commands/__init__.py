"""One module per `make` command."""
