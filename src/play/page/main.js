// Starts the page. A feature joins it here, with its section and the addresses of its screens.

/** @import { Section } from "./shell/navigation.js" */
/** @import { Route } from "./shell/router.js" */
import { EditorScreen } from "./analysis/editor.js";
import { AnalysisScreen } from "./analysis/screen.js";
import { ProfileScreen } from "./arena/profile.js";
import { QueueBar } from "./arena/queue-bar.js";
import { RulesScreen } from "./arena/rules.js";
import { ArenaScreen } from "./arena/screen.js";
import { HistoryScreen } from "./games/history.js";
import { GameScreen } from "./games/screen.js";
import { HomeScreen } from "./home/screen.js";
import { InsightsScreen } from "./insights/screen.js";
import { GuideScreen } from "./learn/guide.js";
import { LessonScreen } from "./learn/lesson.js";
import { LearnScreen } from "./learn/screen.js";
import { PlayerScreen } from "./player/screen.js";
import { PUZZLE_ROUTES } from "./puzzles/routes.js";
import { RetryScreen } from "./retry/screen.js";
import { RoomScreen } from "./rooms/screen.js";
import { Router } from "./shell/router.js";
import { showSettings } from "./shell/settings.js";
import { byId } from "./ui/dom.js";

/** @type {Section[]} There is room for six. */
const SECTIONS = [
  { name: "Play", icon: "play", address: "#/" },
  { name: "Puzzles", icon: "puzzles", address: "#/puzzles" },
  { name: "Learn", icon: "learn", address: "#/learn" },
  { name: "Arena", icon: "arena", address: "#/arena" },
  { name: "Games", icon: "games", address: "#/games" },
  { name: "Analysis", icon: "analysis", address: "#/analysis" },
];

/** @type {Route[]} */
const ROUTES = [
  { address: /^(?:#\/)?$/, section: "Play", screen: (session) => new HomeScreen(session) },
  { address: /^#\/room\/([^/]*)/, section: "Play", screen: (session, [code = ""]) => new RoomScreen(session, code) },
  {
    address: /^#\/game\/(\d{1,15})(?:\/review\/(\d{1,5}))?\/?$/,
    section: "Play",
    screen: (session, [id, ply]) => new GameScreen(session.socket, Number(id), ply ? Number(ply) : null),
  },
  {
    address: /^#\/game\/(\d{1,15})\/retry$/,
    section: "Play",
    screen: ({ socket }, [id]) => new RetryScreen(socket, Number(id)),
  },
  ...PUZZLE_ROUTES,
  { address: /^#\/analysis$/, section: "Analysis", screen: ({ socket }) => new AnalysisScreen(socket) },
  { address: /^#\/analysis\/setup$/, section: "Analysis", screen: ({ socket }) => new EditorScreen(socket) },
  { address: /^#\/arena$/, section: "Arena", screen: (session) => new ArenaScreen(session) },
  { address: /^#\/arena\/rules$/, section: "Arena", screen: ({ socket }) => new RulesScreen(socket) },
  {
    address: /^#\/arena\/profile(?:\/(\d{1,15}))?$/,
    section: "Arena",
    screen: (session, [id]) => new ProfileScreen(session, id ? Number(id) : null),
  },
  { address: /^#\/learn$/, section: "Learn", screen: ({ socket }) => new LearnScreen(socket) },
  {
    address: /^#\/learn\/guide\/([\w-]+)$/,
    section: "Learn",
    screen: ({ socket }, [id]) => new GuideScreen(socket, id),
  },
  {
    address: /^#\/learn\/([\w-]+)(?:\/(\d{1,2}))?$/,
    section: "Learn",
    screen: ({ socket }, [id = "", number]) => new LessonScreen(socket, id, Number(number)),
  },
  { address: /^#\/insights$/, section: "Games", screen: ({ socket }) => new InsightsScreen(socket) },
  { address: /^#\/games$/, section: "Games", screen: (session) => new HistoryScreen(session.socket) },
  { address: /^#\/player$/, section: "You", screen: (session) => new PlayerScreen(session) },
];

showSettings(byId("settings"));
new Router(SECTIONS, ROUTES, [(session) => new QueueBar(session)]);
