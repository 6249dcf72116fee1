-- Times are whole microseconds since 1970, UTC.
-- Bytes lie in tables of their own, because SQLite rewrites a whole row to change its state.

CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL UNIQUE,
    heading BLOB, -- a hash of the headers that name it, which outlasts a server's rewriting
    size INTEGER NOT NULL,
    arrived INTEGER NOT NULL,
    junk INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'new' CHECK (state IN ('new', 'done', 'waiting', 'aside')),
    tries INTEGER NOT NULL DEFAULT 0,
    game TEXT,
    sender TEXT NOT NULL DEFAULT '',
    reason TEXT NOT NULL DEFAULT ''
);
CREATE INDEX inbox_new ON inbox (arrived, id) WHERE state = 'new';
CREATE INDEX inbox_waiting ON inbox (game) WHERE state = 'waiting';
CREATE INDEX inbox_aside ON inbox (game) WHERE state = 'aside';
CREATE INDEX inbox_arrived ON inbox (arrived, size);
CREATE INDEX inbox_heading ON inbox (heading);
CREATE INDEX inbox_sender ON inbox (sender, arrived);

CREATE TABLE inbox_bytes (
    id INTEGER PRIMARY KEY REFERENCES inbox (id) ON DELETE CASCADE,
    raw BLOB NOT NULL
);

-- Places on the server whose mail is saved. One mail can have several.
CREATE TABLE inbox_origins (origin TEXT PRIMARY KEY) WITHOUT ROWID;

-- Among one recipient's queued mails, `due` is the same and `rank` never falls as `id` rises.
-- So the first by (rank, id) is always the oldest for its recipient.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    recipient TEXT NOT NULL COLLATE NOCASE,
    message_id TEXT NOT NULL,
    priority INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    game TEXT,
    seat TEXT,
    state TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'sent', 'failed')),
    queued INTEGER NOT NULL,
    due INTEGER NOT NULL,
    ended INTEGER,
    tries INTEGER NOT NULL DEFAULT 0,
    refusals INTEGER NOT NULL DEFAULT 0,
    reason TEXT NOT NULL DEFAULT ''
);
CREATE INDEX outbox_next ON outbox (rank, id, due) WHERE state = 'queued';
CREATE INDEX outbox_due ON outbox (rank, due) WHERE state = 'queued';
CREATE INDEX outbox_line ON outbox (recipient, rank) WHERE state = 'queued';
CREATE INDEX outbox_sent ON outbox (ended) WHERE state = 'sent';
CREATE INDEX outbox_failed ON outbox (ended) WHERE state = 'failed';
CREATE INDEX outbox_recipient ON outbox (recipient, queued);
CREATE INDEX outbox_message_id ON outbox (message_id);

CREATE TABLE outbox_bytes (
    id INTEGER PRIMARY KEY REFERENCES outbox (id) ON DELETE CASCADE,
    raw BLOB NOT NULL
);

-- Small facts that outlive a process, such as the last contact with each server.
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
