// Made from the server's types by `cargo test --lib play::tests::types`. Do not edit.

export type Message =
  | { "type": "done", id: number, }
  | { "type": "refused", id: number | null, code: RefusalCode, message: string, }
  | { "type": "pong", sent: number, now_ms: number, }
  | { "type": "welcome" } & Welcome
  | { "type": "player", name: string, }
  | { "type": "recovery_code", code: string, }
  | { "type": "position" } & Position
  | { "type": "started", game: number, }
  | { "type": "game" } & Game
  | { "type": "hint", ply: number, move: Move, }
  | { "type": "verdict", ply: number, verdict: Verdict, }
  | { "type": "game_started", game: number, opponent: string, }
  | { "type": "game_ended", game: number, }
  | { "type": "rematch_offers", offers: Array<RematchOffer>, }
  | { "type": "list" } & GameList
  | { "type": "room" } & Room
  | { "type": "room_closed" }
  | { "type": "waiting_rooms", rooms: Array<WaitingRoom>, }
  | { "type": "lines" } & Lines
  | { "type": "tried", fen: string, move: string, verdict: Verdict, }
  | { "type": "insights" } & Insights
  | { "type": "puzzles" } & PuzzleOverview
  | { "type": "puzzle" } & Puzzle
  | { "type": "mistakes" } & MistakeTally
  | { "type": "rush" } & Rush
  | { "type": "rush_scores" } & RushScores
  | { "type": "queue", waiting: Waiting | null, }
  | { "type": "queue_sizes", queues: Array<QueueSize>, }
  | { "type": "profile" } & Profile
  | { "type": "leaderboard" } & Leaderboard
  | { "type": "stakes" } & Stakes
  | { "type": "lessons", lessons: Array<Lesson>, pip_game: number | null, pip_wins: number, }
  | { "type": "guide", chapters: Array<GuideChapter>, }
  | { "type": "exercise" } & LessonExercise
  | { "type": "exercise_hint", step: string | null, arrow: BoardArrow | null, };

export type Request =
  | { "type": "ping", sent?: number, }
  | { "type": "subscribe", topic: Topic, }
  | { "type": "close" }
  | { "type": "set_name", name: string, }
  | { "type": "new_recovery_code" }
  | { "type": "recover", code: string, confirm?: boolean, }
  | { "type": "position", fen: string, move?: string, }
  | { "type": "play" } & ComputerGame
  | { "type": "play_pip", color: ColorChoice, fen?: string, key?: string, }
  | { "type": "open", game: number, }
  | { "type": "drop", game: number, }
  | { "type": "rematch", agree: boolean, game?: number, }
  | { "type": "move", ply: number, move: string, }
  | { "type": "hint" }
  | { "type": "undo", ply?: number, }
  | { "type": "play_on", ply: number, }
  | { "type": "aids" } & Aids
  | { "type": "draw", agree: boolean, }
  | { "type": "resign" }
  | { "type": "abort" }
  | { "type": "claim", win: boolean, }
  | { "type": "review", ply?: number, }
  | { "type": "list" } & ListRequest
  | { "type": "create_room", name?: string | null, }
  | { "type": "open_room", code: string, }
  | { "type": "join_room", code: string, name?: string | null, }
  | { "type": "set_room", clock?: TimeControl | null, color: ColorChoice, rated?: boolean | null, }
  | { "type": "free_seat" }
  | { "type": "start_room" }
  | { "type": "leave_room" }
  | { "type": "analyse", fen: string | null, }
  | { "type": "try_move", fen: string, move: string, }
  | { "type": "insights" }
  | { "type": "puzzles", utc_offset?: number, }
  | { "type": "daily_puzzle", date?: string, utc_offset?: number, }
  | { "type": "train", theme?: string, }
  | { "type": "mistakes" }
  | { "type": "next_mistake" }
  | { "type": "open_puzzle", attempt: number, }
  | { "type": "puzzle_move", attempt: number, ply: number, move: string, }
  | { "type": "puzzle_hint", attempt: number, }
  | { "type": "puzzle_solution", attempt: number, }
  | { "type": "start_rush", mode: RushMode, }
  | { "type": "open_rush", run: number, }
  | { "type": "end_rush", run: number, }
  | { "type": "rush_scores", mode: RushMode, }
  | { "type": "join_queue", clock: TimeControl, name?: string | null, }
  | { "type": "leave_queue" }
  | { "type": "accept_computer" }
  | { "type": "watch_queues" }
  | { "type": "profile", player?: number | null, }
  | { "type": "leaderboard", category?: Category | null, season?: Season | null, }
  | { "type": "stakes", game: number, }
  | { "type": "lessons" }
  | { "type": "guide" }
  | { "type": "exercise" } & LessonSteps
  | { "type": "exercise_hint" } & LessonSteps;

export type Accuracy = { white: number | null, black: number | null, };

/**
 * The help that a player of the computer has switched on.
 */
export type Aids = { assist: boolean, reactions: boolean, };

/**
 * A ring, when both ends are one square.
 */
export type BoardArrow = { from: string, to: string, kind: "hint" | "threat", };

export type Category = "bullet" | "blitz" | "rapid";

export type Clocks = { white: number, black: number, running: Color | null,
/**
 * When they showed this, on the scale of `now_ms`.
 */
read_at: number, };

/**
 * A colour, as messages and the store spell it.
 */
export type Color = "white" | "black";

/**
 * The colour that someone asks for.
 */
export type ColorChoice = "white" | "black" | "random";

export type ComputerGame = { level?: number | null,
/**
 * On people's scale, in place of a level.
 */
rating?: number | null, color: ColorChoice, clock?: TimeControl | null, fen?: string | null,
/**
 * Any text. The same key again leads to the same game.
 */
key?: string | null, assist: boolean, reactions: boolean, };

/**
 * The ply that the reviewers share, and who went there.
 */
export type Cursor = { ply: number, by: Color, };

/**
 * Why a game moved fewer points than its result would.
 */
export type Cut = "met_often" | "met_too_often" | "weak_opponent" | "bronze";

export type DailyRecord = {
/**
 * The player's own date, such as "2027-01-15".
 */
today: string,
/**
 * The earliest that can be opened.
 */
first: string,
/**
 * Seconds until the player's midnight.
 */
next_in: number, fen: string, you: Color, streak: number, best_streak: number,
/**
 * Those whose puzzle has ended, in order.
 */
days: Array<DailyResult>, };

export type DailyResult = { date: string, ending: PuzzleEnding, is_on_time: boolean, };

export type DraftMove = { uci: string, nags: Array<number>, comment: string | null, variations: Array<Array<DraftMove>>, };

export type Ending = "checkmate" | "stalemate" | "repetition" | "fifty_moves" | "insufficient_material" | "dead_position" | "timeout" | "resignation" | "agreement" | "abandonment" | "aborted" | "recorded" | "unfinished";

export type EngineLine = {
/**
 * For White, such as "+1.20" or "#-3".
 */
score: string,
/**
 * White's winning chances, from 0 to 100.
 */
chances: number, moves: Array<Move>, };

/**
 * A position of a game, and the move that led to it.
 */
export type Frame = { move: PlayedMove | null,
/**
 * What the mover had left.
 */
clock_ms: number | null, verdict: Verdict | null, fen: string,
/**
 * The square of a king in check.
 */
check: string | null,
/**
 * White's lead, in pawns.
 */
material: number,
/**
 * The name of just this position, if it has one.
 */
opening: Opening | null, };

export type Game = { game: number, you: Color, white: Person, black: Person, mode: Mode,
/**
 * The computer's; null between people.
 */
level: number | null,
/**
 * What Pip has to say; null unless Pip plays.
 */
pip: PipRemark | null, clock: TimeControl | null,
/**
 * The index of `frames[0]`; earlier frames stay as they were.
 */
first: number, frames: Array<Frame>, turn: Color, clocks_ms: Clocks | null, paused: Pause | null,
/**
 * Why the game cannot go on for now, in words for the player.
 */
trouble: string | null, legal: Array<Move>,
/**
 * For each of your pieces, where it might go after the other side's move.
 */
premoves: Record<string, Array<string>>,
/**
 * With assist, the squares of your pieces that can be won.
 */
loose: Array<string>, can_undo: boolean, can_abort: boolean,
/**
 * When the game is aborted unless the side to move moves, on the scale of `now_ms`.
 */
abort_at: number | null,
/**
 * From when you may claim the game, on the scale of `now_ms`.
 */
claim_at: number | null,
/**
 * Who offers a draw or, after the game, a rematch.
 */
offer: Color | null, result: Result | null,
/**
 * The game that followed, while it runs.
 */
rematch: number | null, series: Series | null,
/**
 * Known once every move is judged.
 */
accuracy: Accuracy | null, cursor: Cursor | null,
/**
 * The ply that the friend is reviewing.
 */
friend_at: number | null, assist: boolean, reactions: boolean, };

/**
 * All the unfinished games and a page of the finished ones, the newest first.
 */
export type GameList = { running: Array<Summary>, past: Array<Summary>,
/**
 * As it was asked.
 */
before: number | null, more: boolean, };

export type GuideChapter = { id: string, title: string, summary: string, sections: Array<GuideSection>, };

export type GuideFigure = { frame: LessonFrame, caption: string,
/**
 * Where a piece can go.
 */
dots: Array<string>, arrows: Array<BoardArrow>, };

export type GuideSection = { heading: string,
/**
 * An empty line parts its paragraphs.
 */
text: string,
/**
 * Each is a term and its meaning.
 */
terms: Array<[string, string]>, figure: GuideFigure | null,
/**
 * Its words, and an address within the page.
 */
link: [string, string] | null, };

/**
 * What came of a file's games.
 */
export type Imported = { added: number,
/**
 * How many the player had already.
 */
known: number,
/**
 * How many could not be taken.
 */
skipped: number,
/**
 * Why not, for the first few.
 */
problems: Array<string>,
/**
 * Who in the file is taken to be the player.
 */
player: string | null,
/**
 * How many were played by others. They stay out of the insights.
 */
unmatched: number, };

export type Insights = {
/**
 * As in the JSON of `tabiya review --player`, and so is `practice`.
 */
summary: unknown, practice: unknown,
/**
 * Those that are counted, the latest first.
 */
games: Array<Summary>,
/**
 * Those that will be, once they are reviewed.
 */
pending: Array<number>, };

export type Leaderboard = {
/**
 * One of these two is null.
 */
category: Category | null, season: Season | null,
/**
 * The closed seasons, the latest first.
 */
past_seasons: Array<Season>,
/**
 * How many have a place on it.
 */
players: number, top: Array<Placing>,
/**
 * Null if you have none.
 */
you: Placing | null, };

export type LeagueChange = { points: number, change: number, tier: Tier, tier_before: Tier, cut: Cut | null, };

export type Lesson = { id: string, title: string, summary: string,
/**
 * The pieces of its picture, such as "white rook".
 */
emblem: Array<string>, exercises: Array<LessonProgress>, };

export type LessonExercise = { task: string, status: LessonStatus,
/**
 * What Pip says.
 */
text: string, arrows: Array<BoardArrow>,
/**
 * To be shown in turn: how the exercise came about, or the last step and Black's reply.
 */
frames: Array<LessonFrame>,
/**
 * Whether the steps are taps.
 */
taps: boolean,
/**
 * Moves in UCI. Castling is there twice: to the king's square, and onto the rook.
 */
legal: Array<string>, stars: Array<string>,
/**
 * The squares that were rightly tapped.
 */
found: Array<string>,
/**
 * Null when there is no limit, or only one move to make.
 */
moves_left: number | null, };

export type LessonFrame = {
/**
 * The first field of a FEN.
 */
board: string,
/**
 * The step that led here.
 */
last: string | null, check: string | null, };

export type LessonProgress = { id: string, solved: boolean, };

export type LessonStatus = "open" | "slip" | "failed" | "solved";

/**
 * An attempt at an exercise, from its start.
 */
export type LessonSteps = { lesson: string, exercise: string,
/**
 * Each is a square that was tapped, or a move in UCI, legal or not.
 */
steps: Array<string>, };

/**
 * The best lines of a position, the best first.
 */
export type Lines = { fen: string, depth: number,
/**
 * Whether no deeper ones will follow.
 */
finished: boolean, lines: Array<EngineLine>, };

export type ListRequest = {
/**
 * The last game of the page before.
 */
before?: number | null, };

export type Mark = "brilliant" | "good" | "dubious" | "mistake" | "blunder";

/**
 * The error that a puzzle was made of.
 */
export type MistakeOrigin = { game: number, ply: number, opponent: string, played: PlayedMove,
/**
 * Kept back until the puzzle ends.
 */
verdict: Verdict | null,
/**
 * Seconds until it comes back, once it is graded. Null when it is learnt.
 */
back_in: number | null,
/**
 * How many are due now.
 */
due: number, };

export type MistakeTally = { due: number,
/**
 * Those that will come back.
 */
waiting: number,
/**
 * Seconds until the first of them does.
 */
next_in: number | null, learnt: number,
/**
 * Games that may hold more, once they are reviewed.
 */
unreviewed: Array<number>, };

/**
 * What is at stake. Rules ask the questions below and never name a mode, so a new one is answered here.
 */
export type Mode = "practice" | "casual" | "rated" | "imported";

export type Move = { from: string, to: string, san: string, uci: string, promotion?: Role,
/**
 * Where the rook stands, when the move castles.
 */
rook?: string, };

export type Opening = { eco: string, name: string, };

export type PastRush = { run: number, score: number, misses: number,
/**
 * Seconds since 1970.
 */
started: number, };

/**
 * Why the clocks of an unfinished game stand.
 */
export type Pause = "first_moves" | "away" | "storage";

/**
 * Someone in a room or a game, as the others see them.
 */
export type Person = { name: string,
/**
 * Whether they have it open, on a connection that is heard from.
 */
online: boolean, };

export type PgnDraft = { tags: Array<[string, string]>, fen: string, comment: string | null, moves: Array<DraftMove>, };

export type PgnGame = { tags: Array<[string, string]>, start: Position, comment: string | null, moves: Array<PgnMove>, };

export type PgnMove = { move: PlayedMove, nags: Array<number>, comment: string | null,
/**
 * Lines that could have been played instead.
 */
variations: Array<Array<PgnMove>>, fen: string,
/**
 * The square of a king in check.
 */
check: string | null,
/**
 * White's lead, in pawns.
 */
material: number,
/**
 * The name of just this position, if it has one.
 */
opening: Opening | null, };

export type PgnRead = { game: PgnGame,
/**
 * Whether other games follow it in the text.
 */
more: boolean, };

export type PipMood = "calm" | "happy" | "thinking" | "worried";

export type PipRemark = { mood: PipMood, headline: string, text: string,
/**
 * For the position that the game has reached.
 */
arrows: Array<BoardArrow>,
/**
 * Pip waits for `undo` or `play_on`.
 */
offers_undo: boolean, };

export type Placing = {
/**
 * Equals share one.
 */
place: number, player: number, name: string,
/**
 * The rating, or the League Points.
 */
value: number, games: number, provisional: boolean,
/**
 * Null on the leaderboard of a rating.
 */
tier: Tier | null, };

/**
 * A move as a list of moves shows it.
 */
export type PlayedMove = { color: Color, number: number, captured: Role | null, from: string, to: string, san: string, uci: string, promotion?: Role,
/**
 * Where the rook stands, when the move castles.
 */
rook?: string, };

/**
 * All that a board needs to show a position and let someone move in it.
 */
export type Position = { turn: Color, legal: Array<Move>,
/**
 * The move that was asked for, and that led here.
 */
move: PlayedMove | null,
/**
 * How the rules would end a game here.
 */
result: Result | null, fen: string,
/**
 * The square of a king in check.
 */
check: string | null,
/**
 * White's lead, in pawns.
 */
material: number,
/**
 * The name of just this position, if it has one.
 */
opening: Opening | null, };

export type Profile = {
/**
 * The public name. It is null until they first join a queue or a rated room.
 */
name: string | null, is_you: boolean,
/**
 * Bullet, blitz and rapid.
 */
ratings: Array<RatingSheet>, season: SeasonSheet,
/**
 * When the running season ends, in seconds since 1970.
 */
season_ends: number,
/**
 * The latest first, as are the games.
 */
past_seasons: Array<SeasonSheet>, games: Array<RatedSummary>, tiers: Array<TierSheet>,
/**
 * The games in a season that earn its badge.
 */
badge_games: number, };

/**
 * An attempt at a puzzle. Until it ends, it holds no move that is yet to be found.
 */
export type Puzzle = { attempt: number, source: PuzzleSource, you: Color, frames: [PuzzleFrame, ...PuzzleFrame[]],
/**
 * The index of the frame that the player has reached.
 */
ply: number,
/**
 * A mate among them is written as a check.
 */
legal: Array<Move>,
/**
 * The square of the piece to move.
 */
hint: string | null,
/**
 * The first wrong move, in SAN.
 */
first_miss: string | null, grade: PuzzleGrade | null, ending: PuzzleEnding | null,
/**
 * Kept back until it ends.
 */
facts: PuzzleFacts | null,
/**
 * Only in the answer to a move.
 */
tried: PuzzleTry | null, };

export type PuzzleEnding = "solved" | "shown";

export type PuzzleFacts = { id: string, rating: number, themes: Array<PuzzleTheme>, };

export type PuzzleFrame = { move: PlayedMove | null, fen: string,
/**
 * The square of a king in check.
 */
check: string | null,
/**
 * White's lead, in pawns.
 */
material: number,
/**
 * The name of just this position, if it has one.
 */
opening: Opening | null, };

/**
 * How the first go went. It is all that counts, and it never changes.
 */
export type PuzzleGrade = "right" | "helped" | "wrong" | "unfinished";

export type PuzzleOverview = { daily: DailyRecord, training: TrainingRecord, rush: Array<RushRecord>,
/**
 * Those that can be trained.
 */
themes: Array<PuzzleTheme>, };

export type PuzzleSource = { "kind": "daily", date: string, is_today: boolean, streak: number, } | { "kind": "training", theme: PuzzleTheme | null, change: number | null, record: TrainingRecord, } | { "kind": "rush", run: number, } | { "kind": "mistake" } & MistakeOrigin;

export type PuzzleTheme = {
/**
 * As Lichess has it, such as "mateIn2".
 */
name: string, words: string, };

export type PuzzleTry = { is_right: boolean,
/**
 * How a wrong move is punished, if the engine was asked.
 */
why: string | null, };

export type QueueSize = { clock: TimeControl,
/**
 * The people who could be paired now, not counting you.
 */
others: number, };

export type RatedSummary = { game: number,
/**
 * The side of the profile's player.
 */
color: Color, opponent: string, clock: TimeControl | null, result: Result | null,
/**
 * When it ended, in seconds since 1970.
 */
date: number, rating_change: number, points_change: number, };

export type RatingSheet = { category: Category, rating: number, provisional: boolean, wins: number, draws: number, losses: number,
/**
 * Null before the first game.
 */
place: number | null,
/**
 * The rating before each of the latest games, and now.
 */
history: Array<number>, };

/**
 * Why a move earned its mark, and what to draw on `fen` to show it.
 */
export type Reason = { text: string,
/**
 * The position after the move if the sentence tells of a reply, and else the one before.
 */
fen: string,
/**
 * The moves that bear the sentence out.
 */
line: Array<string>, arrows: Array<{ from: string, to: string, kind: "threat" | "best" | "attack" }>,
/**
 * The pieces in danger.
 */
squares: Array<string>, };

/**
 * The kind of a refusal, for programs.
 */
export type RefusalCode = "bad_request" | "bad_move" | "not_allowed" | "not_found" | "too_large" | "too_fast" | "full" | "storage";

export type RematchOffer = { game: number, opponent: string, };

export type Result = {
/**
 * As in PGN.
 */
score: string, winner: Color | null, ending: Ending, text: string, };

export type Role = "pawn" | "knight" | "bishop" | "rook" | "queen" | "king";

export type Room = { code: string, you: Standing, host: Person, guest: Person | null, clock: TimeControl | null,
/**
 * The host's.
 */
color: ColorChoice, rated: boolean, };

export type Rush = { run: number, mode: RushMode, score: number,
/**
 * How many more misses end it.
 */
lives: number,
/**
 * The player's best in this mode before this run.
 */
best: number,
/**
 * On the server's steady clock. Null with no clock, and once it has ended.
 */
ends_at: number | null, ending: RushEnding | null, results: Array<RushResult>,
/**
 * The one to solve now.
 */
puzzle: Puzzle | null, };

export type RushEnding = "time" | "misses" | "stopped";

export type RushMode = "three_minutes" | "five_minutes" | "survival";

export type RushPlace = { place: number,
/**
 * The public one, as in the arena. Null until the player has chosen a name.
 */
name: string | null, score: number, is_you: boolean, };

/**
 * How a player stands in one mode.
 */
export type RushRecord = { mode: RushMode, best: number, running: number | null, };

export type RushResult = { attempt: number, rating: number, grade: PuzzleGrade, };

export type RushScores = { record: RushRecord,
/**
 * The ten best players of the last seven days, and the asker.
 */
week: Array<RushPlace>, all_time: Array<RushPlace>,
/**
 * The asker's latest finished runs, the newest first.
 */
runs: Array<PastRush>, };

/**
 * The year times 100, plus the month.
 */
export type Season = number;

export type SeasonSheet = { season: Season, points: number, tier: Tier, games: number,
/**
 * Null before the first game.
 */
place: number | null, badge: Tier | null, };

/**
 * The points of those who sit White and Black, over this game and those that it is a rematch of.
 */
export type Series = { white: number, black: number, };

export type SideRating = {
/**
 * After the game, once it has counted.
 */
rating: number, provisional: boolean,
/**
 * Null until then, and for the computer.
 */
change: number | null, };

export type Stakes = { game: number, category: Category, white: SideRating, black: SideRating,
/**
 * Yours, once the game has counted.
 */
league: LeagueChange | null, };

export type Standing = "host" | "guest" | "visitor";

export type Summary = { game: number, you: Color, opponent: string, mode: Mode, level: number | null, clock: TimeControl | null, fen: string, turn: Color, move_number: number, plies: number,
/**
 * Seconds since 1970.
 */
started: number, result: Result | null, };

export type Tier = "bronze" | "silver" | "gold" | "platinum" | "diamond" | "master" | "grandmaster";

/**
 * Where a tier begins, and the rating that it takes to stay there.
 */
export type TierSheet = { tier: Tier, points: number, par: number, };

/**
 * A time control, in seconds.
 */
export type TimeControl = { base: number, increment: number, };

/**
 * The topics that are asked for by name. Rooms and games are followed by opening them.
 */
export type Topic = "player";

export type TrainingRecord = { rating: number, is_provisional: boolean, solved: number, failed: number,
/**
 * The latest graded puzzles, the oldest first.
 */
recent: Array<TrainingResult>, };

export type TrainingResult = { attempt: number, grade: PuzzleGrade,
/**
 * The player's, after it.
 */
rating: number, change: number, };

/**
 * What a move was worth. While a game runs it holds only the mark. Protocol 1 calls it a verdict.
 */
export type Verdict = { mark: Mark | null,
/**
 * White's winning chances after the move, from 0 to 100.
 */
chances?: number,
/**
 * The same as text, such as "+1.2" or "#-3".
 */
score?: string, better?: Move,
/**
 * The better move and its sequel.
 */
line?: Array<string>, reason?: Reason, };

export type Waiting = { clock: TimeControl,
/**
 * On the scale of `now_ms`.
 */
since: number,
/**
 * From when the computer can be accepted, on the same scale.
 */
computer_at: number, computer_rating: number, };

/**
 * A room in which you have a seat, and whose game has not begun.
 */
export type WaitingRoom = { code: string, you: Standing, host: string, guest: string | null, clock: TimeControl | null, };

export type Welcome = { protocol: number, name: string | null, has_recovery_code: boolean,
/**
 * Where other machines reach the server, if they can.
 */
invite_url: string | null, port: number,
/**
 * The server's steady clock.
 */
now_ms: number, };
