-- Whether the computer's seat is Pip's.

ALTER TABLE games ADD COLUMN pip INTEGER NOT NULL DEFAULT 0;

-- Lessons and exercises go by the ids in their files.

CREATE TABLE solved_exercises (
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    lesson   TEXT NOT NULL,
    exercise TEXT NOT NULL,
    solved   INTEGER NOT NULL, -- when, the first time
    PRIMARY KEY (player, lesson, exercise)
) STRICT, WITHOUT ROWID;
