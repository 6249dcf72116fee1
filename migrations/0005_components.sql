-- An owner's tables, as they were when a game or an event began with them. `digest` is the record's `components`.
CREATE TABLE components (
    digest TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    revision INTEGER NOT NULL,
    tables BLOB NOT NULL,
    PRIMARY KEY (ruleset, revision, digest)
);
