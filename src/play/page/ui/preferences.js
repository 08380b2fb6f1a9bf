// Choices that this browser remembers. The page works the same where it may not store them.

const KEY = "tabiya.preferences.1";

const DEFAULTS = {
  /** Empty follows the system. */
  theme: "",
  sound: true,
  /** A number, or "rating". */
  level: "2",
  rating: 1200,
  color: "white",
  clock: "none",
  assist: false,
  reactions: true,
  engine: true,
};

function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...load() };

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // The choice then lasts until the page closes.
  }
}
