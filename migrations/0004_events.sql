-- An event's record knows its players only by number. Two addresses that were joined may have two numbers.
CREATE TABLE players (number INTEGER PRIMARY KEY AUTOINCREMENT, address TEXT NOT NULL);
CREATE INDEX players_address ON players (address);

-- `director` and `assistant` are players' numbers; `round` is the beacon round that the event's lots wait for.
CREATE TABLE events (
    id TEXT PRIMARY KEY,
    director INTEGER NOT NULL,
    assistant INTEGER NOT NULL,
    stage TEXT NOT NULL,
    due INTEGER,
    round INTEGER,
    state BLOB NOT NULL
);
CREATE INDEX events_due ON events (due) WHERE due IS NOT NULL;

CREATE TABLE event_chains (event TEXT PRIMARY KEY REFERENCES events (id), secret BLOB NOT NULL);

CREATE TABLE event_record (
    event TEXT NOT NULL REFERENCES events (id),
    n INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (event, n)
) WITHOUT ROWID;

-- In the order that ratings are worked out. A row with no game is an import: `value` is then the rating of `first`.
-- Otherwise it is that player's half points, or NULL for a game that is not rated.
CREATE TABLE rated (
    id INTEGER PRIMARY KEY,
    list TEXT NOT NULL,
    game TEXT UNIQUE,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    value INTEGER
);
CREATE INDEX rated_list ON rated (list);

-- A row for each seat of each finished game of an event.
CREATE TABLE timeliness (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    answers INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    overdue INTEGER NOT NULL,
    forfeited INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
