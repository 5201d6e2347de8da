"""The review page: people check tags, and their decisions become labels."""
