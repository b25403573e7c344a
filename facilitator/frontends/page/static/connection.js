// Views come down a socket, which is opened again for as long as the page is.

const SILENCE_MS = 5000; // The server sends a view every two seconds, changed or not.
const REQUEST_MS = 2000;
export const RETRY_MS = 500;

// Resolves to the response and its text, or to null if the facilitator is out of reach.
export async function request(path, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), REQUEST_MS);
  const answer = fetch(path, { ...options, signal: giveUp.signal }).then(async (response) => ({
    response,
    text: await response.text(),
  }));
  // Only the network can make this promise fail. A fault in the lines above is thrown to the caller.
  return answer.catch(() => null).finally(() => clearTimeout(timer));
}

// Calls `onView` with each new view, and `onLink` with "connecting", "live", "lost", "refused" or "over".
export function follow(onView, onLink) {
  let socket, timer, last;
  let absence = "lost";

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function expectNews() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function connect() {
    hangUp();
    socket = new WebSocket(`ws://${location.host}${location.pathname}live`);
    socket.onopen = () => socket.send("next");
    socket.onmessage = ({ data }) => receive(data);
    socket.onclose = lost;
    expectNews();
  }

  function receive(json) {
    const view = JSON.parse(json);
    absence = view.over ? "over" : "lost";
    onLink(view.over ? "over" : "live");
    if (json !== last) onView(view);
    last = json;
    if (view.over) return lost();
    socket.send("next");
    expectNews();
  }

  function lost() {
    hangUp();
    onLink(absence);
    timer = setTimeout(knock, RETRY_MS);
  }

  // A socket never says why it failed, and browsers hold back sockets that keep failing. A request does neither.
  async function knock() {
    const knocking = timer;
    const answer = await request(".", { method: "HEAD", redirect: "manual" });
    if (timer !== knocking || document.hidden) return;
    if (answer?.response.ok) return connect();
    // The token is kept: the facilitator may only be asking whether to pick this game up.
    if (answer) absence = "refused";
    lost();
  }

  // A phone's socket dies in its sleep without a word, so start afresh on waking.
  document.addEventListener("visibilitychange", () => {
    hangUp();
    onLink(absence === "lost" ? "connecting" : absence);
    if (!document.hidden) connect();
  });
  addEventListener("offline", lost);
  connect();
}
