// Which question a press was meant for, and which presses were never meant at all.

import { send } from "./outbox.js";
import { tell, tellFate } from "./status.js";

// Nobody reads a new question and answers it this soon, or means two things by presses this close.
const REACTION_MS = 350;
// When a drawer shuts, other controls slide under a finger that may be coming down again.
const SHIELD_MS = 700;

let questions = [{ id: 0, since: -Infinity }]; // newest first
let pressedUnder = null;
let lastPress = -Infinity;
let shieldedUntil = -Infinity;
const unanswered = new Set();

export function noteQuestion(id) {
  if (id === questionOnShow()) return;
  // The first is the only one that this page has shown, so no press can be meant for another.
  const since = questionOnShow() ? performance.now() : -Infinity;
  questions = [{ id, since }, ...questions.slice(0, questions.indexOf(seen()) + 1)];
}

const seen = () => questions.find(({ since }) => performance.now() - since >= REACTION_MS);
export const questionOnShow = () => questions[0].id;
export const questionSeen = () => seen().id;

export function shield() {
  shieldedUntil = performance.now() + SHIELD_MS;
}

// Sends what a button stands for, unless the same is still on its way.
export async function press(tap) {
  const key = JSON.stringify(tap);
  if (unanswered.has(key)) return;
  unanswered.add(key);
  tell("");
  tellFate(await send(tap));
  unanswered.delete(key);
}

// The question that a click answers, or null if it is the second half of a double tap.
export function questionClicked({ detail }) {
  const isRepeat = performance.now() - lastPress < REACTION_MS;
  lastPress = performance.now();
  return isRepeat ? null : ((detail > 0 ? pressedUnder : null) ?? questionSeen());
}

export function setUpPresses() {
  document.addEventListener("pointerdown", () => (pressedUnder = questionSeen()));
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  const swallow = (event) => {
    if (event.detail === 0 || performance.now() >= shieldedUntil || event.target.closest("#bar")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"]) document.addEventListener(type, swallow, true);
}
