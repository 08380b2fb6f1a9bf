// Starts the page, and shows the screen that its address names.

/** @import { Message, Screen, Welcome } from "./protocol.js" */
import { byId, fill, html, write } from "./dom.js";
import { toast } from "./feedback.js";
import { GameScreen } from "./game/screen.js";
import { HomeScreen } from "./lobby/home.js";
import { RoomScreen } from "./lobby/room.js";
import { showSettings } from "./settings.js";
import { Refusal, Socket } from "./socket.js";

/** @type {Welcome | null} */
let welcome = null;
/** @type {Screen | null} */
let screen = null;
const socket = new Socket({ receive, lost });

/** @param {Message} message */
function receive(message) {
  if (message.type === "welcome") {
    welcome = message;
    write(byId("connection"), "");
    void open();
  } else if (message.type === "started") {
    // Going back to a room would only lead here again.
    location[screen instanceof RoomScreen ? "replace" : "assign"](`#/game/${message.game}`);
  } else if (message.type === "refused") {
    toast(message.message);
  } else {
    screen?.receive(message);
  }
}

function lost() {
  welcome = null;
  write(byId("connection"), "Reconnecting…");
}

async function open() {
  const opening = screen;
  try {
    if (!welcome || !opening) return;
    await opening.open(welcome);
    if (screen === opening && !opening.element.isConnected) fill(byId("screen"), opening.element);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "offline" && screen === opening) showDeadEnd(error.message);
  }
}

/** @param {string} reason */
function showDeadEnd(reason) {
  const home = html("a", { class: "button primary", href: "#/" }, "To the start page");
  fill(byId("screen"), html("section", { class: "card notice" }, html("h1", { role: "alert" }, reason), home));
}

/** @returns {Screen} */
function screenAtAddress() {
  const [, kind, key = ""] = location.hash.split("/");
  if (kind === "game" && /^\d{1,15}$/.test(key)) return new GameScreen(socket, Number(key));
  if (kind === "room") return new RoomScreen(socket, key);
  return new HomeScreen(socket);
}

function route() {
  screen?.close?.();
  document.title = "Tabiya";
  screen = screenAtAddress();
  fill(byId("screen"), screen.element).focus({ preventScroll: true });
  scrollTo(0, 0);
  void open();
}

showSettings(byId("settings"));
addEventListener("hashchange", route);
route();
