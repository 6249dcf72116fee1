"""A moderator for board wargames played by email."""
