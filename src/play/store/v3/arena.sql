-- The arena. A season is a month, written as 202612. A category is 'bullet', 'blitz' or 'rapid'.

ALTER TABLE games ADD COLUMN bot_rating INTEGER; -- the computer's, in a rated game
ALTER TABLE rooms ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;

-- Without it, deleting one game reads them all.
CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;

-- Without these, each new game reads all the earlier ones of its players.
CREATE INDEX running_games_of_white ON games (white) WHERE ending IS NULL;
CREATE INDEX running_games_of_black ON games (black) WHERE ending IS NULL;

-- The name under which a player is rated. Names of one likeness are told apart by their numbers.

CREATE TABLE public_names (
    player   INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    name     TEXT NOT NULL,
    likeness TEXT NOT NULL,
    number   INTEGER NOT NULL,
    UNIQUE (likeness, number)
) STRICT;

-- What a rated game did to one of its people. The ids give the order in which the games counted. A removed
-- player's rows stay, since their opponents' ratings rest on them.

CREATE TABLE results (
    id            INTEGER PRIMARY KEY,
    game          INTEGER NOT NULL REFERENCES games,
    player        INTEGER NOT NULL REFERENCES players,
    opponent      INTEGER, -- NULL is the computer
    date          INTEGER NOT NULL,
    season        INTEGER NOT NULL,
    category      TEXT NOT NULL,
    rating        INTEGER NOT NULL, -- after the game
    rating_change INTEGER NOT NULL,
    provisional   INTEGER NOT NULL,
    points        INTEGER NOT NULL, -- after the game
    points_change INTEGER NOT NULL,
    cut           TEXT,             -- why it paid fewer points, if it did
    UNIQUE (game, player)
) STRICT;

CREATE INDEX results_by_date ON results (player, date);
CREATE INDEX results_by_category ON results (player, category);

CREATE TABLE ratings (
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    category TEXT NOT NULL,
    rating   INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    whites   INTEGER NOT NULL, -- games with White
    PRIMARY KEY (player, category)
) STRICT, WITHOUT ROWID;

CREATE INDEX ratings_in_order ON ratings (category, rating DESC);

-- The seasons in which a game has counted. Only the latest can be open.

CREATE TABLE seasons (
    season    INTEGER PRIMARY KEY,
    is_closed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    season INTEGER NOT NULL REFERENCES seasons,
    points INTEGER NOT NULL,
    games  INTEGER NOT NULL,
    place  INTEGER, -- once the season is closed
    badge  TEXT,    -- the tier, for whoever played enough
    PRIMARY KEY (player, season)
) STRICT, WITHOUT ROWID;

CREATE INDEX standings_in_order ON standings (season, points DESC);

-- What the command line asks of the server, until it has read the answer.

CREATE TABLE orders (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    name   TEXT, -- the new one; NULL removes the player
    answer TEXT, -- the name that others now see, or the refusal
    failed INTEGER NOT NULL DEFAULT 0
) STRICT;
