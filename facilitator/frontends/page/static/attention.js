// Keeps what is new on screen, and the focus with it, in a window that may hold only a few lines.

import { withoutQuestion, wordsOf } from "./captions.js";
import { byId, setText } from "./dom.js";

let last = { question: "", prompt: "", caption: 0 };
let awaitingReply = false;
let ticker = { caption: "", question: "" };

const box = (node) => node.getBoundingClientRect();
const floor = () => innerHeight - byId("bar").offsetHeight;
const ceiling = () => parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
const isWhollySeen = (node) => box(node).height > 0 && box(node).top >= 0 && box(node).bottom <= floor();
const isPartlySeen = (node) => box(node).bottom > ceiling() && box(node).top < floor();
const inTheMiddle = () => document.elementFromPoint(innerWidth / 2, floor() / 2)?.closest("[id]");

// This player has asked for something, so the reply is brought to them wherever they have scrolled.
export function expectReply() {
  awaitingReply = true;
}

// Calls `redraw`, and then moves the window and the focus to suit what has changed.
export function attend({ asking, captions }, redraw) {
  const focused = document.activeElement;
  const answering = byId("asking").contains(focused);
  const watching = [byId("telling"), byId("asking")].some(isPartlySeen);
  const typing = focused.matches(".field input") && (focused.value !== "" || !answering);
  const typingInSight = typing && isPartlySeen(focused);
  const anchor = watching ? null : inTheMiddle();
  const anchorTop = anchor && box(anchor).top;
  redraw();
  // Longer captions above must not push away what a player is reading, or the field that they are typing in.
  if (anchor?.offsetParent) scrollBy(0, box(anchor).top - anchorTop);
  if (typingInSight) focused.scrollIntoView({ block: "nearest" });

  const caption = captions[captions.length - 1];
  const prompt = asking ? `${asking.is_safety ? "Safety: " : ""}${byId("prompt").textContent}` : "";
  const now = { question: `${asking?.id} ${prompt}`, prompt, caption: caption?.id };
  const asked = Boolean(asking) && now.question !== last.question;
  // When a roll leaves the same words on offer, the result is the news.
  const questionLeads = asked && (prompt !== last.prompt || !caption?.lines.some(({ result }) => result));
  const isNews = asked || now.caption !== last.caption;
  const wanted = answering || watching || awaitingReply || (asked && asking.is_safety);
  last = now;
  if (isNews && wanted && !typing) {
    const news = questionLeads || !byId("captions").firstChild ? byId("question") : byId("telling");
    bringIntoView(news);
    // Never left on an answer to a question that has gone, where one more Enter would answer the next.
    const onOldAnswer = answering && asked && !focused.matches("input");
    const outOfSight = focused !== document.body && !focused.closest("#bar") && !isWhollySeen(focused);
    if (onOldAnswer || outOfSight) news.focus({ preventScroll: true });
  }
  if (isNews) awaitingReply = false;

  const words = wordsOf(withoutQuestion(captions.slice(-1), asking));
  ticker = { caption: words, question: asking && (questionLeads || asking.is_safety || !words) ? prompt : words };
  showTicker();
}

// The captions, the question and its first answer if all three fit, and otherwise the news itself.
function bringIntoView(news) {
  const firstAnswer = [...byId("answers").querySelectorAll("button, input")].find((each) => each.offsetParent);
  const bottom = box(firstAnswer ?? news).bottom + 8;
  const top = box(byId("telling")).top;
  if (bottom - top > floor()) scrollBy(0, box(news).top - (news === byId("telling") ? 0 : ceiling()));
  else if (top < 0) scrollTo(0, bottom + scrollY <= floor() ? 0 : scrollY + top);
  else if (bottom > floor()) scrollBy(0, bottom - floor());
}

// One line for what has scrolled off the top: whoever cannot hear must still learn of a roll or a safety call.
function showTicker() {
  const captionsGone = byId("captions").firstChild && box(byId("captions")).bottom <= ceiling() + 1;
  const questionGone = !byId("asking").hidden && box(byId("prompt")).bottom <= ceiling();
  setText("ticker", questionGone ? ticker.question : ticker.caption);
  byId("ticker").hidden = !(captionsGone || questionGone);
}

export function setUpAttention() {
  for (const change of ["scroll", "resize"]) addEventListener(change, showTicker);
  // A browser shows only the caret of a field that takes the focus, and may leave its edge under the bar.
  addEventListener("focusin", ({ target }) => {
    if (target.matches(".field input")) target.scrollIntoView({ block: "nearest" });
  });
  byId("ticker").addEventListener("click", () => byId("telling").scrollIntoView());
}
