-- The beacon round that a game waits for.
ALTER TABLE games ADD COLUMN round INTEGER;
CREATE INDEX games_round ON games (round) WHERE round IS NOT NULL;
