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
  | { "type": "queue", waiting: Waiting | null, }
  | { "type": "profile" } & Profile
  | { "type": "leaderboard" } & Leaderboard
  | { "type": "stakes" } & Stakes;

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
  | { "type": "join_queue", clock: TimeControl, name?: string | null, }
  | { "type": "leave_queue" }
  | { "type": "accept_computer" }
  | { "type": "profile", player?: number | null, }
  | { "type": "leaderboard", category?: Category | null, season?: Season | null, }
  | { "type": "stakes", game: number, };

export type Accuracy = { white: number | null, black: number | null, };

/**
 * The help that a player of the computer has switched on.
 */
export type Aids = { assist: boolean, reactions: boolean, };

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

export type ComputerGame = { level: number, color: ColorChoice, clock?: TimeControl | null, fen?: string | null,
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
 * What is at stake. Rules ask the questions below and never name a mode, so a new one is answered here.
 */
export type Mode = "practice" | "casual" | "rated" | "imported";

export type Move = { from: string, to: string, san: string, uci: string, promotion?: Role,
/**
 * Where the rook stands, when the move castles.
 */
rook?: string, };

export type Opening = { eco: string, name: string, };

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
