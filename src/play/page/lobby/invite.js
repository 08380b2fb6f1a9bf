// The panel from which a host invites a friend.

/** @import { Welcome } from "../protocol.js" */
import { button, html, icon } from "../dom.js";
import { toast } from "../feedback.js";
import { field } from "./choices.js";

/**
 * @param {string} code
 * @param {Welcome} welcome
 */
export function invitePanel(code, { invite_url, port }) {
  const link = html("input", { readonly: true, value: new URL(`#/room/${code}`, invite_url ?? location.href).href });
  link.addEventListener("focus", () => link.select());
  const letters = [...code].map((letter) => html("span", {}, letter));
  return html(
    "section",
    { class: "card invite" },
    html("h2", {}, "Invite a friend"),
    html("p", { class: "muted" }, "Tell them the code, or send the link."),
    html("p", { class: "code", role: "img", "aria-label": `Room code ${[...code].join(" ")}` }, ...letters),
    html(
      "div",
      { class: "inline" },
      field("Invite link", link),
      button({}, () => copy(link), icon("copy"), "Copy"),
    ),
    invite_url === null && howToLetIn(port),
  );
}

/** @param {HTMLInputElement} link */
async function copy(link) {
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    // Pages served over plain HTTP on a home network have only the old way.
    link.select();
    if (!document.execCommand("copy")) return toast("The link is selected. Copy it by hand.");
  }
  toast("The link is copied.");
}

/** @param {number} port */
function howToLetIn(port) {
  return html(
    "div",
    { class: "advice" },
    html("strong", {}, "Only this computer can open the link."),
    html(
      "p",
      {},
      "To let in a friend on your network, stop Tabiya and start it like this. The room will still be here.",
    ),
    html("code", {}, `tabiya play --listen 0.0.0.0:${port}`),
    html("p", {}, "For a friend further away, put a tunnel or a proxy in front of it, and give that address:"),
    html("code", {}, "tabiya play --public-url https://chess.example.org"),
  );
}
