-- Fills a new database with @games rated games between @players players, for timing. Every player has all three
-- ratings and three seasons. Player 1 is the worst case: they have a game in fifty, and come last everywhere.
-- The games have no moves, and the ratings are made up.

PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -500000;
BEGIN;

CREATE TEMP TABLE categories (number INTEGER PRIMARY KEY, category TEXT, base INTEGER);
INSERT INTO categories VALUES (0, 'bullet', 60), (1, 'blitz', 300), (2, 'rapid', 600);

INSERT INTO players (id, name, created) SELECT value, 'Player ' || value, unixepoch() FROM generate_series(1, @players);
INSERT INTO public_names SELECT id, name, id, 1 FROM players;
INSERT INTO ratings
SELECT id, category, iif(id = 1, 100, 600 + abs(random()) % 600 + abs(random()) % 600), 5, 1, 5, 5 FROM players, categories;

INSERT INTO seasons SELECT strftime('%Y%m', 'now', 'start of month', -number || ' months'), number > 0 FROM categories;
INSERT INTO standings
SELECT id, season, iif(id = 1, 0, 1 + abs(random()) % 1300), 7, iif(is_closed, id, NULL), iif(is_closed, 'gold', NULL)
FROM players, seasons;

INSERT INTO games (id, white, black, white_name, black_name, mode, base, increment, start_fen, fen, started, ending, winner)
SELECT value, white, black, 'Player ' || white, 'Player ' || black, 'rated', base, 0, fen, fen,
       unixepoch() - (@games - value) * 5, 'resignation', 'white'
FROM (SELECT value, iif(value % 50 = 0, 1, 2 + value * 7919 % (@players - 1)) AS white,
             2 + (value * 7919 + 1 + value % 97) % (@players - 1) AS black,
             'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1' AS fen
      FROM generate_series(1, @games))
CROSS JOIN categories ON number = value % 3;

INSERT INTO results (game, player, opponent, date, season, category, rating, rating_change, provisional, points, points_change)
SELECT id, iif(value, black, white), iif(value, white, black), started, strftime('%Y%m', started, 'unixepoch'), category,
       1100 + id % 200, iif(value, -12, 12), FALSE, 400, iif(value, -25, 25)
FROM games CROSS JOIN categories USING (base) CROSS JOIN (SELECT 0 AS value UNION ALL SELECT 1);

COMMIT;
PRAGMA journal_mode = WAL;
