// All that is typed for the table to hear: answers, commands, words to read aloud, and the story's notes.

import { expectReply } from "./attention.js";
import { byId, element, setChildren } from "./dom.js";
import { send } from "./outbox.js";
import { questionOnShow } from "./presses.js";
import { tell, tellFate } from "./status.js";

// Words that did nothing go back in their field, ahead of any that were typed since.
function giveBack(input, text) {
  input.value = [text, input.value].filter(Boolean).join(" ");
}

function onSubmit(input, submit) {
  input.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    tell("");
    const fate = await submit(text);
    if (fate !== "taken") giveBack(input, text);
    tellFate(fate);
  });
}

// An answer belongs to the question under which it was begun. Once given back, it can be sent to the new one.
function setUpAnswer(input) {
  let begunUnder = null;
  input.addEventListener("beforeinput", () => {
    const startsAfresh = input.selectionEnd - input.selectionStart === input.value.length;
    if (startsAfresh || begunUnder === null) begunUnder = questionOnShow();
  });
  onSubmit(input, (text) => {
    const question = begunUnder ?? questionOnShow();
    begunUnder = null;
    expectReply();
    return send({ kind: "say", text, question });
  });
}

function setUpWords(input, name, slots = () => ({})) {
  onSubmit(input, (text) => send({ kind: "words", name, text, question: questionOnShow(), ...slots() }));
}

export function showFields({ board }) {
  byId("notes").hidden = !board.title;
  byId("character-form").hidden = !board.seats.length;
  setChildren("whose", board.seats.map(({ id, player }) => element("option", { value: id }, player)));
}

export function setUpFields() {
  for (const id of ["answer", "number"]) setUpAnswer(byId(id));
  setUpWords(byId("narration"), "narrate");
  setUpWords(byId("note"), "note");
  setUpWords(byId("scene"), "set_scene");
  setUpWords(byId("character"), "name_character", () => ({ player: Number(byId("whose").value) }));
}
