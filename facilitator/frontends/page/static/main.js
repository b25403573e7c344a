// The scripts and styles keep to what Safari 15.0 and Chrome 91 have.

import { setUpAnswers, showAnswers } from "./answers.js";
import { attend, setUpAttention } from "./attention.js";
import { showBoard } from "./board.js";
import { showCaptions } from "./captions.js";
import { follow } from "./connection.js";
import { byId, setText } from "./dom.js";
import { setUpFields, showFields } from "./fields.js";
import { setUpPreferences } from "./preferences.js";
import { setUpPresses } from "./presses.js";
import { setUpSafety } from "./safety.js";
import { setUpStatus, showLink } from "./status.js";

function showInvitation({ invitation }) {
  // The host's screen holds the code up for the others; a phone that has joined has no need of it.
  byId("phones").hidden = !invitation || invitation.address === location.host;
  if (byId("phones").hidden) return;
  if (byId("address").textContent !== invitation.address) byId("qr").src = `qr.svg?${invitation.address}`;
  byId("by-code").hidden = !invitation.code;
  setText("address", invitation.address);
  setText("code", invitation.code?.replace(/^.../, "$&\u00a0") ?? "");
}

function redraw(view) {
  for (const show of [showCaptions, showBoard, showAnswers, showFields, showInvitation]) show(view);
  byId("side").hidden = byId("table").hidden && byId("phones").hidden && !view.board.sheets.length;
}

setUpStatus();
setUpPreferences();
setUpPresses();
setUpSafety();
setUpAnswers();
setUpFields();
setUpAttention();
follow((view) => attend(view, () => redraw(view)), showLink);
