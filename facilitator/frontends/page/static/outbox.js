// Taps go up as requests of their own, each sent again until it is answered, and the next only after that.

import { request, RETRY_MS } from "./connection.js";
import { showStuck } from "./status.js";

// Not its game yet, or not just now. Any other refusal would only be repeated.
const TRY_LATER = [403, 429];

const lastInLane = new Map();
const stuck = new Set();

// No call waits behind a story, and an X waits behind nothing.
const laneOf = ({ kind, name }) => (kind !== "call" ? "story" : name === "x_card" ? "stop" : "calls");

// Resolves to the tap's fate: "taken", "late", "nothing" or "failed".
export function send(tap) {
  // crypto.randomUUID is missing on a plain HTTP address, which is what phones have.
  const body = JSON.stringify({ ...tap, id: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  const lane = laneOf(tap);
  const fate = Promise.allSettled([lastInLane.get(lane)]).then(() => deliver(body, lane));
  lastInLane.set(lane, fate);
  return fate;
}

async function deliver(body, lane) {
  for (;;) {
    const answer = await request("tap", { method: "POST", body });
    const settled = answer && !TRY_LATER.includes(answer.response.status);
    if (settled) stuck.delete(lane);
    else stuck.add(lane);
    showStuck(stuck.size > 0);
    if (settled) return answer.response.ok ? JSON.parse(answer.text).fate : "failed";
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
