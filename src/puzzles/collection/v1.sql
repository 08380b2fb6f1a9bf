CREATE TABLE puzzles (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    fen TEXT NOT NULL,
    moves TEXT NOT NULL,
    rating INTEGER NOT NULL,
    themes INTEGER NOT NULL -- a bit for each theme
) STRICT;

-- New rows go to the end of their rating, so an import writes to few pages at a time.
CREATE INDEX puzzles_by_rating ON puzzles (rating, number, themes);

-- A shelf is a short run of that index within one rating, from the puzzle `first` on. A pick chooses a shelf by
-- these counts, and reads no other.
CREATE TABLE shelves (
    theme INTEGER NOT NULL, -- its bit, or 0 for any theme
    rating INTEGER NOT NULL,
    first INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (theme, rating, first)
) STRICT, WITHOUT ROWID;
