"""The public site: events, ratings and replays, as static pages."""
