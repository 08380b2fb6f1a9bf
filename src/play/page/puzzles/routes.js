// The addresses under #/puzzles.

/** @import { Route } from "../shell/router.js" */
import { CalendarScreen } from "./calendar.js";
import { PuzzlesScreen } from "./overview.js";
import { PuzzleScreen } from "./puzzle-screen.js";
import { RushLobby } from "./rush-lobby.js";
import { RushScreen } from "./rush-screen.js";
import { utcOffset } from "./words.js";

/** @type {[address: RegExp, screen: Route["screen"]][]} */
const SCREENS = [
  [/^#\/puzzles\/?$/, ({ socket }) => new PuzzlesScreen(socket)],
  [/^#\/puzzles\/days$/, ({ socket }) => new CalendarScreen(socket)],
  [
    /^#\/puzzles\/daily(?:\/([\d-]{1,10}))?$/,
    ({ socket }, [date]) => new PuzzleScreen(socket, { type: "daily_puzzle", date, utc_offset: utcOffset() }),
  ],
  [
    /^#\/puzzles\/training(?:\/(\w{1,40}))?$/,
    ({ socket }, [theme]) => new PuzzleScreen(socket, { type: "train", theme }),
  ],
  [/^#\/puzzles\/mistakes$/, ({ socket }) => new PuzzleScreen(socket, { type: "next_mistake" })],
  [
    /^#\/puzzles\/attempt\/(\d{1,15})$/,
    ({ socket }, [id]) => new PuzzleScreen(socket, { type: "open_puzzle", attempt: Number(id) }),
  ],
  [/^#\/puzzles\/rush(?:\/(\w+))?$/, (session, [mode = ""]) => new RushLobby(session, mode)],
  [/^#\/puzzles\/run\/(\d{1,15})$/, ({ socket }, [id]) => new RushScreen(socket, Number(id))],
];

/** @type {Route[]} */
export const PUZZLE_ROUTES = SCREENS.map(([address, screen]) => ({ address, section: "Puzzles", screen }));
