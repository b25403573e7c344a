// What the safety bar says of the link and of the last tap. It is the one place that is always on screen.

import { byId, setText } from "./dom.js";

const NEWS_MS = 12000;
const LINK_NEWS = {
  lost: "Out of touch. Make calls aloud.",
  refused: "The facilitator is not in this game.",
  over: "The facilitator has finished. If this game is resumed, this page rejoins it.",
  broken: "This page has failed. Make calls aloud, and reload it.",
};
// None of these names the tap, which may have been a silent call.
const TAP_NEWS = {
  late: "Not done: play had moved on.",
  nothing: "That does nothing just now.",
  failed: "Not done. Please try again.",
};

let link = "starting";
let stuck = false;
let broken = false;
let newsTimer;

function show() {
  const shown = broken ? "broken" : stuck && link === "live" ? "lost" : link;
  if (document.body.dataset.link === shown) return;
  document.body.dataset.link = shown;
  setText("link", LINK_NEWS[shown] ?? "");
  // Keeps the table's screen lit. Browsers offer it on the host's own machine, and may refuse.
  if (shown === "live") navigator.wakeLock?.request("screen").catch(console.warn);
}

export function showLink(state) {
  link = state;
  show();
}

// Views may still come while taps do not get through.
export function showStuck(state) {
  stuck = state;
  show();
}

export function tell(news) {
  clearTimeout(newsTimer);
  setText("news", news);
  newsTimer = setTimeout(() => setText("news", ""), NEWS_MS);
}

export function tellFate(fate) {
  if (fate !== "taken") tell(TAP_NEWS[fate]);
}

// A warning makes the bar taller, and must not cover the focus.
function makeRoom() {
  document.documentElement.style.setProperty("--covered", `${byId("bar").offsetHeight}px`);
  const focused = document.activeElement;
  const { bottom } = focused.getBoundingClientRect();
  const covered = focused.matches("main :is(button, input)") && bottom > byId("bar").offsetTop && bottom < innerHeight;
  if (covered) focused.scrollIntoView({ block: "nearest" });
}

export function setUpStatus() {
  for (const fault of ["error", "unhandledrejection"]) {
    addEventListener(fault, () => {
      broken = true;
      show();
    });
  }
  // In the next frame, since a browser reports an error for layout that changes under its observer.
  new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(byId("bar"));
}
