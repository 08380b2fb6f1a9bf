-- Puzzles. A puzzle is copied to where it is used, so that no import and no upgrade can change or lose it.
-- `moves` are played from `fen`, and the solver has the last. They are spelled as in moves.uci.

CREATE TABLE daily_puzzles (
    date   TEXT PRIMARY KEY, -- such as 2027-01-15
    puzzle TEXT NOT NULL,
    fen    TEXT NOT NULL,
    moves  TEXT NOT NULL,
    rating INTEGER NOT NULL,
    themes TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE puzzle_ratings (
    player    INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    rating    REAL NOT NULL,
    deviation REAL NOT NULL,
    solved    INTEGER NOT NULL,
    failed    INTEGER NOT NULL
) STRICT;

CREATE TABLE rushes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    mode       TEXT NOT NULL,
    started    INTEGER NOT NULL,
    score      INTEGER NOT NULL DEFAULT 0,
    misses     INTEGER NOT NULL DEFAULT 0,
    left_ms    INTEGER, -- at the last move; NULL with no clock
    ends_at_ms INTEGER, -- on the server's steady clock, so it is set again at each start
    ending     TEXT     -- NULL while it runs
) STRICT;

CREATE INDEX rushes_of_player ON rushes (player, mode);
CREATE INDEX running_rushes ON rushes (id) WHERE ending IS NULL;

-- When an error comes back. One that has never been tried has no row.

CREATE TABLE mistakes (
    game   INTEGER NOT NULL,
    ply    INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    streak INTEGER NOT NULL, -- right answers in a row
    due    INTEGER,          -- NULL once it is learnt
    PRIMARY KEY (game, ply),
    FOREIGN KEY (game, ply) REFERENCES moves ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE INDEX errors_of_game ON judgements (game, ply, mark) WHERE mark IN ('mistake', 'blunder');

-- One player's go at one puzzle. It is a daily puzzle if it has a date, of a rush if it has a run, a mistake
-- if it has a game, and else training.

CREATE TABLE puzzle_attempts (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    player        INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    date          TEXT,
    day_end       INTEGER, -- the player's own midnight
    run           INTEGER REFERENCES rushes ON DELETE CASCADE,
    game          INTEGER,
    game_ply      INTEGER,
    theme         TEXT,    -- the one that training was asked for
    puzzle        TEXT,
    fen           TEXT NOT NULL,
    moves         TEXT NOT NULL,
    rating        INTEGER,
    themes        TEXT NOT NULL,
    ply           INTEGER NOT NULL, -- how many of the moves the player has seen
    hint_ply      INTEGER,
    first_miss    TEXT,    -- in SAN
    grade         TEXT,    -- how the first go went; it never changes
    ending        TEXT,
    ended         INTEGER,
    rating_after  INTEGER, -- the player's, in training
    rating_change INTEGER,
    FOREIGN KEY (game, game_ply) REFERENCES moves ON DELETE CASCADE
) STRICT;

CREATE INDEX attempts_of_player ON puzzle_attempts (player, puzzle);
CREATE UNIQUE INDEX attempts_of_date ON puzzle_attempts (player, date) WHERE date NOT NULL;
CREATE INDEX attempts_of_run ON puzzle_attempts (run) WHERE run NOT NULL;
CREATE INDEX attempts_of_move ON puzzle_attempts (game, game_ply) WHERE game NOT NULL;
CREATE INDEX attempts_in_training ON puzzle_attempts (player, id) WHERE date IS NULL AND run IS NULL AND game IS NULL;
