// The open question, and its answers as buttons.

import { expectReply } from "./attention.js";
import { byId, element, setChildren, setText } from "./dom.js";
import { shut } from "./drawers.js";
import { noteQuestion, press, questionClicked } from "./presses.js";

const MOST_NUMBER_BUTTONS = 12;
const MOST_LARGE_BUTTONS = 4;
const LONG_PROMPT_LETTERS = 70;

const isNumber = (phrase) => /^\d+$/.test(phrase);

export function showAnswers({ asking }) {
  byId("asking").hidden = !asking;
  document.body.dataset.safety = asking?.is_safety ?? false;
  if (!asking) return;
  noteQuestion(asking.id);
  byId("asking").dataset.question = asking.id;

  // While the facilitator is in doubt, "yes" and "no" answer that, whatever else is open.
  const prompt = asking.doubt || asking.prompt;
  const offered = asking.doubt ? [...new Set(["yes", "no", ...asking.options])] : asking.options;
  setText("prompt", prompt);
  byId("prompt").dataset.long = prompt.length > LONG_PROMPT_LETTERS;
  byId("safety-sign").hidden = !asking.is_safety;

  const numbers = offered.filter(isNumber);
  const needsField = numbers.length > MOST_NUMBER_BUTTONS;
  const options = needsField ? offered.filter((phrase) => !isNumber(phrase)) : offered;
  const labels = new Map(Object.entries(asking.labels));
  const buttons = (phrases, look) =>
    phrases.map((phrase) =>
      element("button", { class: labels.has(phrase) ? "story" : look, "data-say": phrase }, labels.get(phrase) ?? phrase),
    );
  Object.assign(byId("options").dataset, {
    many: options.length > MOST_LARGE_BUTTONS,
    kind: options.every(isNumber) && !labels.size ? "number" : "words",
  });
  setChildren("options", buttons(options, ""));
  setChildren("exits", buttons(asking.exits, "quiet"));
  setChildren("endings", buttons(asking.endings, "quiet"));
  byId("ending").hidden = !asking.endings.length;

  byId("number-form").hidden = !needsField;
  if (needsField) setText("number-label", `A number from ${numbers[0]} to ${numbers[numbers.length - 1]}`);
  else byId("number").value = "";
  setText("answer-label", asking.takes_words ? "Type your answer" : "Type any command");
}

export function setUpAnswers() {
  document.addEventListener("click", (event) => {
    const { say, ask } = event.target.dataset;
    const question = say || ask ? questionClicked(event) : null;
    if (question === null) return;
    press(say ? { kind: "say", text: say, question } : { kind: "ask", name: ask, question });
    if (event.target.closest("#ending")) shut(byId("ending"), event.detail === 0);
    expectReply();
  });
}
