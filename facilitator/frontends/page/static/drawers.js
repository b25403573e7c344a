// A drawer that could tell on its user, or end the story, shuts after use.

import { shield } from "./presses.js";

export function shut(drawer, byKeyboard) {
  drawer.open = false;
  shield();
  // A keyboard needs its place kept. After a touch, a focus ring would only mark the drawer.
  if (byKeyboard) drawer.querySelector("summary").focus();
  else if (drawer.contains(document.activeElement)) document.activeElement.blur();
}
