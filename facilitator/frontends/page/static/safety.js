// Silent calls, and private lines and veils. Afterwards this screen must look like every other one.

import { expectReply } from "./attention.js";
import { byId, setText } from "./dom.js";
import { shut } from "./drawers.js";
import { send } from "./outbox.js";
import { press, questionOnShow, questionSeen } from "./presses.js";

const NEWS_MS = 3000;

let limitsUnsent = 0;
let newsTimer;

function call(name) {
  // An X is for whatever is on show, however new. The others can move play on, so they must have seen it.
  return press({ kind: "call", name, question: name === "x_card" ? questionOnShow() : questionSeen() });
}

async function addLimit(name, byKeyboard) {
  const text = byId("limit").value.trim();
  if (!text) return byId("limit").focus();
  byId("limit").value = "";
  shut(byId("limits"), byKeyboard);
  clearTimeout(newsTimer);
  setText("limit-news", "Not sent yet. Keep this page open.");
  limitsUnsent += 1;
  const fate = await send({ kind: "words", name, text, question: questionOnShow() });
  limitsUnsent -= 1;
  if (fate !== "taken") {
    byId("limit").value ||= text;
    setText("limit-news", "That was not added: it has no words, or the list is full.");
  } else if (!limitsUnsent) {
    setText("limit-news", "Sent.");
    newsTimer = setTimeout(() => setText("limit-news", ""), NEWS_MS);
  }
}

export function setUpSafety() {
  for (const button of document.querySelectorAll("[data-call]")) {
    // Taking focus would close the phone's keyboard, or leave a ring on the button.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", ({ detail }) => {
      call(button.dataset.call);
      if (!button.closest("details")) return;
      shut(button.closest("details"), detail === 0);
      expectReply(); // Or this page alone would be left scrolled to the drawer.
    });
  }

  document.addEventListener("keydown", ({ key, repeat, isComposing }) => {
    if (key === "Escape" && !repeat && !isComposing) call("x_card");
  });

  // Enter in the field clicks the first button, so it adds a line: the safer of the two.
  for (const button of byId("limit-form").querySelectorAll("button")) {
    button.addEventListener("click", (event) => {
      event.preventDefault();
      addLimit(button.value, event.detail === 0);
    });
  }
}
