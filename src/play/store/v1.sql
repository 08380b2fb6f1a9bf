-- Times are seconds since 1970 unless the name says otherwise. Colours are 'white' and 'black'.

CREATE TABLE players (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash BLOB NOT NULL UNIQUE, -- SHA-256 of the browser's cookie
    name       TEXT,
    created    INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

CREATE TABLE games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    white         INTEGER REFERENCES players, -- NULL is the computer
    black         INTEGER REFERENCES players,
    white_name    TEXT NOT NULL,
    black_name    TEXT NOT NULL,
    level         INTEGER,
    base          INTEGER, -- seconds; NULL with no clock
    increment     INTEGER,
    start_fen     TEXT NOT NULL,
    started       INTEGER NOT NULL,
    fen           TEXT NOT NULL, -- the position now, so that a list need not replay its games
    plies         INTEGER NOT NULL DEFAULT 0,
    turn_spent_ms INTEGER NOT NULL DEFAULT 0,
    assist        INTEGER NOT NULL DEFAULT 0,
    reactions     INTEGER NOT NULL DEFAULT 0,
    draw_offer    TEXT,
    ending        TEXT, -- NULL while the game runs
    winner        TEXT,
    rematch       INTEGER REFERENCES games
) STRICT;

CREATE INDEX games_of_white ON games (white);
CREATE INDEX games_of_black ON games (black);

CREATE TABLE moves (
    game     INTEGER NOT NULL REFERENCES games,
    ply      INTEGER NOT NULL, -- from 1
    uci      TEXT NOT NULL,    -- castling is king takes rook
    clock_ms INTEGER,          -- what the mover had left
    verdict  TEXT,             -- JSON, once the move is judged
    PRIMARY KEY (game, ply)
) STRICT, WITHOUT ROWID;

CREATE TABLE rooms (
    code       TEXT PRIMARY KEY,
    host       INTEGER NOT NULL REFERENCES players,
    guest      INTEGER REFERENCES players,
    base       INTEGER,
    increment  INTEGER,
    host_color TEXT NOT NULL, -- or 'random'
    game       INTEGER REFERENCES games,
    touched    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX rooms_of_host ON rooms (host);
CREATE INDEX rooms_of_game ON rooms (game);
CREATE INDEX rooms_by_age ON rooms (touched);
