// The way to the lessons from the start page.

import { html, icon } from "../ui/dom.js";
import { portrait } from "./pip.js";

export function lessonsBanner() {
  const words = html("div", {}, html("strong", {}, "New to chess?"), html("span", {}, "Pip the Pawn will teach you."));
  return html("a", { class: "card banner", href: "#/learn" }, portrait("calm"), words, icon("forward"));
}
