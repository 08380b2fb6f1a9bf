// The messages of the server, as types. docs/play.md describes them.

/** @typedef {"white" | "black"} Color */
/** @typedef {Color | "random"} ColorChoice */
/** @typedef {"pawn" | "knight" | "bishop" | "rook" | "queen" | "king"} Role */
/** @typedef {string} Square A name such as "e4". */
/** @typedef {{ base: number, increment: number }} TimeControl In seconds. */
/** @typedef {{ from: Square, to: Square }} Path */
/** @typedef {Path & { san: string, uci: string, promotion?: Role, rook?: Square }} Move */
/** @typedef {"brilliant" | "good" | "dubious" | "mistake" | "blunder"} Mark */

/**
 * @typedef {object} Verdict While a game runs it holds only the mark.
 * @property {Mark | null} mark
 * @property {number} [chances] White's winning chances after the move, from 0 to 100.
 * @property {string} [score] The same as text, such as "+1.2" or "#-3".
 * @property {Move} [better]
 * @property {string[]} [line] The better move and its sequel.
 */

/**
 * @typedef {object} Frame A position of a game, and the move that led to it.
 * @property {string} fen
 * @property {Square | null} check
 * @property {number} material White's lead, in pawns.
 * @property {(Move & { color: Color, number: number, captured: Role | null }) | null} move
 * @property {number | null} clock_ms What the mover had left.
 * @property {Verdict | null} verdict
 */

/** @typedef {{ score: string, winner: Color | null, ending: string, text: string }} Result */
/** @typedef {{ name: string, online: boolean }} Person */

/**
 * @typedef {object} Game
 * @property {number} game
 * @property {Color} you
 * @property {Person} white
 * @property {Person} black
 * @property {number | null} level Null between people.
 * @property {TimeControl | null} clock
 * @property {number} first The index of `frames[0]`; earlier frames stay as they were.
 * @property {Frame[]} frames
 * @property {Color} turn
 * @property {{ white: number, black: number, running: Color | null } | null} clocks_ms
 * @property {Move[]} legal
 * @property {Record<Square, Square[]>} premoves
 * @property {Square[]} loose
 * @property {boolean} assist
 * @property {boolean} reactions
 * @property {boolean} can_undo
 * @property {Color | null} offer Who offers a draw or, after the game, a rematch.
 * @property {Result | null} result
 * @property {number | null} rematch The game that followed, while it runs.
 * @property {Record<Color, number | null> | null} accuracy Known once every move is judged.
 * @property {number | null} friend_at The ply that the friend is reviewing.
 */

/**
 * @typedef {object} Summary
 * @property {number} game
 * @property {Color} you
 * @property {string} opponent
 * @property {TimeControl | null} clock
 * @property {string} fen
 * @property {Color} turn
 * @property {number} plies
 * @property {number} started Seconds since 1970.
 * @property {Result | null} result
 */

/**
 * @typedef {object} Room
 * @property {string} code
 * @property {"host" | "guest" | "visitor"} you
 * @property {Person} host
 * @property {Person | null} guest
 * @property {TimeControl | null} clock
 * @property {ColorChoice} color The host's.
 */

/** @typedef {{ protocol: number, name: string | null, invite_url: string | null, port: number }} Welcome */
/** @typedef {{ running: Summary[], past: Summary[], more: boolean }} GameList */

/**
 * @typedef {({ type: "welcome" } & Welcome)
 *   | { type: "done", id: number }
 *   | { type: "refused", id: number | null, code: string, message: string }
 *   | ({ type: "list" } & GameList)
 *   | ({ type: "room" } & Room)
 *   | { type: "room_closed" }
 *   | { type: "started", game: number }
 *   | ({ type: "game" } & Game)
 *   | { type: "hint", ply: number, move: Move }
 *   | { type: "verdict", ply: number, verdict: Verdict }
 * } Message
 */

/** @typedef {{ type: string } & Record<string, unknown>} Request */

/**
 * @typedef {object} Screen What fills the page at one address.
 * @property {HTMLElement} element
 * @property {(welcome: Welcome) => Promise<void>} open Called again after each reconnection.
 * @property {(message: Message) => void} receive
 * @property {() => void} [close]
 */

export {};
