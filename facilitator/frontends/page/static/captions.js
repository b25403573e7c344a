// What the facilitator says and hears: for the eye, and apart from that for a screen reader or braille display.

import { byId, element, setChildren, setText } from "./dom.js";
import { announcesCaptions } from "./preferences.js";

const MEDIUM_LETTERS = 75;
const LONG_LETTERS = 220;
const LETTERS_LOST_A_LINE = 12;
const MICROPHONE = { none: "No microphone", open: "Listening", closed: "Microphone closed", asleep: "Asleep" };

let announcedUpTo = null;

export const wordsOf = (lines) => lines.map(({ text }) => text).join(" ");

// The latest caption, and before it the one that it is an aside to.
export function onStage(captions) {
  const main = captions.filter(({ aside }) => !aside).pop();
  return captions.filter((caption, index) => caption === main || index === captions.length - 1);
}

// The question has a place of its own.
export function withoutQuestion(captions, asking) {
  const isQuestion = ({ asks, text }) => asks || text === asking?.prompt || text === asking?.doubt;
  return captions.flatMap(({ lines }) => lines).filter((line) => !isQuestion(line));
}

export function showCaptions({ captions, asking, has_voice, microphone }) {
  const shown = onStage(captions);
  const lines = withoutQuestion(shown, asking);
  const letters = wordsOf(lines).length + LETTERS_LOST_A_LINE * lines.length;
  byId("captions").dataset.length = letters > LONG_LETTERS ? "long" : letters > MEDIUM_LETTERS ? "medium" : "short";
  setChildren("captions", lines.map(({ result, text }) => element("p", result ? { class: "result" } : {}, text)));
  const earlier = captions.filter((caption) => !shown.includes(caption)).reverse();
  setChildren("earlier", earlier.map(({ lines }) => element("li", {}, wordsOf(lines))));
  byId("microphone").dataset.state = microphone;
  setText("microphone", MICROPHONE[microphone]);
  setText("understood", understood(captions));
  announce(captions, announcesCaptions(has_voice));
}

// It is counted when its reply is the same again, as at a check-in, or the tap would seem not to have been taken.
function understood(captions) {
  const [latest, ...before] = captions.filter(({ aside }) => !aside).reverse();
  if (!latest?.understood) return "";
  const isOther = (caption) => caption.understood !== latest.understood || wordsOf(caption.lines) !== wordsOf(latest.lines);
  const times = 1 + [...before, { understood: "" }].findIndex(isOther);
  return `Heard “${latest.understood}”${times > 1 ? ` ×${times}` : ""}`;
}

function announce(captions, wanted) {
  // Only the latest stays, so that a reader does not meet the whole scrollback again, or anything erased.
  const newest = captions[captions.length - 1]?.id ?? 0;
  if (newest === announcedUpTo) return;
  const unread = announcedUpTo === null ? captions.slice(-1) : captions.filter(({ id }) => id > announcedUpTo);
  byId("announcer").replaceChildren(...(wanted ? unread.map(({ lines }) => element("p", {}, wordsOf(lines))) : []));
  announcedUpTo = newest;
}
