// The address of the page, which names the screen on show.

/** A link or Back changes `location` at once, and the screen a moment later. */
let shown = location.hash;
addEventListener("hashchange", () => (shown = location.hash));

/**
 * Goes to a screen at once, so that no second tap can reach the one that is left.
 * @param {string} address Such as "#/game/12".
 * @param {{ replace?: boolean }} options With `replace`, Back skips the screen that is left.
 */
export function go(address, { replace = false } = {}) {
  if (address === location.hash) return;
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Notes where the player is within a screen, so that a reload comes back there. A screen that is being left
 * notes nothing, or it would bring the player back.
 * @param {string} address
 */
export function bookmark(address) {
  if (location.hash !== shown || address === shown) return;
  history.replaceState(null, "", address);
  shown = location.hash;
}
