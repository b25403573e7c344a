// Each device's own display settings: the only thing that the page stores.

import { byId } from "./dom.js";

const form = byId("display");
const light = matchMedia("(prefers-color-scheme: light)");
const contrast = matchMedia("(prefers-contrast: more)");

export function announcesCaptions(hasVoice) {
  const choice = form.elements.announce.value;
  return choice === "always" || (choice === "unvoiced" && !hasVoice);
}

function deviceTheme() {
  if (contrast.matches) return light.matches ? "black" : "yellow";
  return light.matches ? "day" : "night";
}

function apply() {
  const { size, theme } = form.elements;
  document.documentElement.dataset.size = size.value;
  document.documentElement.dataset.theme = theme.value === "device" ? deviceTheme() : theme.value;
}

// A browser that blocks storage throws; the settings then last until the page is closed.
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function setUpPreferences() {
  withStorage((storage) => {
    for (const [name] of new FormData(form)) form.elements[name].value = storage.getItem(name);
  });
  apply();
  light.addEventListener("change", apply);
  contrast.addEventListener("change", apply);
  form.addEventListener("change", ({ target }) => {
    apply();
    target.scrollIntoView({ block: "nearest" });
    withStorage((storage) => storage.setItem(target.name, target.value));
  });
  byId("display-toggle").addEventListener("click", ({ target }) => {
    form.hidden = !form.hidden;
    target.setAttribute("aria-expanded", !form.hidden);
  });
}
