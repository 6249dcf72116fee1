-- The record and its seals are the truth about a game; `games.state` holds its checkpoint, plans and clocks.
-- Addresses stand only in seats, people, aliases, reply_keys and tallies, never in a game's state or record.

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    ruleset TEXT NOT NULL,
    stage TEXT NOT NULL CHECK (stage IN ('offered', 'playing', 'ended')),
    due INTEGER,
    state BLOB NOT NULL
);
CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_offered ON games (id) WHERE stage = 'offered';

CREATE TABLE chains (game TEXT PRIMARY KEY REFERENCES games (id), secret BLOB NOT NULL);

CREATE TABLE record (
    game TEXT NOT NULL REFERENCES games (id),
    n INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game, n)
) WITHOUT ROWID;

CREATE TABLE seals (
    game TEXT NOT NULL REFERENCES games (id),
    n INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, n)
) WITHOUT ROWID;

-- Secret orders, as the record will give them when the game ends.
CREATE TABLE withheld (
    game TEXT NOT NULL REFERENCES games (id),
    n INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (game, n)
) WITHOUT ROWID;

-- What was told in each ruling.
CREATE TABLE chapters (
    game TEXT NOT NULL REFERENCES games (id),
    number INTEGER NOT NULL,
    events BLOB NOT NULL,
    PRIMARY KEY (game, number)
);

-- An observer's seat is ''.
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games (id),
    seat TEXT NOT NULL,
    address TEXT NOT NULL,
    PRIMARY KEY (game, address)
) WITHOUT ROWID;
CREATE INDEX seats_address ON seats (address);

CREATE TABLE people (address TEXT PRIMARY KEY, settings BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE aliases (alias TEXT PRIMARY KEY, address TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX aliases_address ON aliases (address);

-- `text` is the mail that carried the key, compressed, so that a reply's quote of it can be recognised.
CREATE TABLE reply_keys (
    key TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    game TEXT,
    memory BLOB NOT NULL,
    text BLOB NOT NULL
);
CREATE INDEX reply_keys_address ON reply_keys (address, game);

-- Whatever is capped by the hour or the day, and the mails that have been obeyed.
CREATE TABLE tallies (address TEXT NOT NULL, kind TEXT NOT NULL, at INTEGER NOT NULL);
CREATE INDEX tallies_address ON tallies (address, kind, at);
