// Whose turn it is, the dice, the tent cards and the sheets.

import { onStage } from "./captions.js";
import { byId, element, setChildren, setText } from "./dom.js";

const MOST_ROWS_IN_ONE_COLUMN = 11;

export function showBoard({ board, rolling, asking, captions }) {
  const onTurn = board.seats.filter((seat) => seat.has_turn).map((seat) => seat.player);
  setText("title", board.title || "Facilitator");
  setText("progress", board.progress);
  // Any other question names whoever it is for.
  const inPlay = asking?.kind === "play" && onTurn.length;
  setText("turn", inPlay ? `${onTurn.join(" and ")}’s turn` : "");
  // A lone die takes the stage while its result is told. Otherwise dice lie by the tent cards.
  const dice = rolling.length ? rolling.map(rollingDie) : board.dice.map(thrownDie);
  const toldNow = onStage(captions).some(({ lines }) => lines.some(({ result }) => result));
  const staged = rolling.length || (dice.length === 1 && toldNow);
  setChildren("stage-dice", staged ? dice : []);
  setChildren("dice", staged ? [] : dice);
  byId("tray").hidden = Boolean(staged) || !dice.length;
  byId("side").dataset.wide = board.sheets.flatMap(({ rows }) => rows).length > MOST_ROWS_IN_ONE_COLUMN;
  byId("table").hidden = !board.seats.length;
  setChildren("seats", board.seats.map((seat) => seatCard({ ...seat, has_turn: seat.has_turn && Boolean(asking) })));
  setChildren("sheets", board.sheets.map(sheetCard));
}

const dieName = (sides) => (sides === 2 ? "coin" : `d${sides}`);
const face = (sides, text) => element("span", { class: "die", "data-sides": sides }, text);

function rollingDie(sides) {
  return element("li", { class: "rolling" }, face(sides, "?"), ` ${dieName(sides)}`);
}

function thrownDie({ player, sides, result }) {
  return element("li", {}, face(sides, result), ` ${[player, dieName(sides)].filter(Boolean).join(", ")}`);
}

function seatCard({ player, has_turn, card, notes }) {
  const rows = { player, card, notes: [...(has_turn ? ["their turn"] : []), ...notes].join(" · ") };
  return element(
    "li",
    has_turn ? { "aria-current": "true" } : {},
    ...Object.entries(rows)
      .filter(([, text]) => text)
      .map(([name, text]) => element("p", { class: name }, text)),
  );
}

function sheetCard({ title, rows }) {
  const row = ([label, text]) => element("div", {}, element("dt", {}, label), " ", element("dd", {}, text));
  return element("div", { class: "sheet" }, element("h2", {}, title), element("dl", {}, ...rows.map(row)));
}
