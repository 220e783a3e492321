// What the map asks of the server. The change itself comes back by the socket.
import { find } from "./view.js";

const PATIENCE_MS = 15000;
let queue = Promise.resolve(), asking, next;

export const address = () => find("#map-tools")?.dataset.address;
export const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const toast = (what) => tell("toast", what);

async function send(url, values) {
  const token = crypto.getRandomValues(new Uint32Array(4)).join(""), here = location.pathname + location.search;
  const body = new URLSearchParams({ token, next: here, csrfmiddlewaretoken: document.cookie.match(/csrftoken=(\w+)/)?.[1] });
  for (const [name, value] of Object.entries(values)) {
    for (const each of name === "points" ? [JSON.stringify(value)] : [value].flat()) body.append(name, each);
  }
  const headers = { "HX-Request": "true", "HX-Current-URL": location.origin + here, "Dunkel-Pushed": "true" };
  const reply = await fetch(url, { method: "POST", body, headers, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.text().catch(() => "")) ?? "", "text/html");
  if (reply?.headers.has("Dunkel-Receipt")) {
    page.querySelectorAll("#messages > *").forEach(toast);
    if (!document.body.dataset.live) tell("live:doubted");
    return true;
  }
  if (reply?.redirected) tell("page:stale");
  else toast(page.querySelector(".problem, .error, #advice")?.textContent ?? document.getElementById("toasts").dataset.unreachable);
  return false;
}

// One at a time, so that they happen in the order in which they were done. It gives whether it went through.
export function post(action, values = {}) {
  const url = `${address()}${action}/`;
  document.body.dataset.posting = Number(document.body.dataset.posting ?? 0) + 1;
  return (queue = queue.then(() => send(url, values)).finally(() => --document.body.dataset.posting || delete document.body.dataset.posting));
}

// Of the questions that pile up while one is on its way, only the last is asked.
export async function ask(action, values, hear) {
  next = { url: `${address()}${action}/?${new URLSearchParams(values)}`, hear };
  if (asking) return;
  for (asking = true; next; ) {
    const own = next, answer = await fetch(own.url).then((reply) => reply.json()).catch(() => null);
    if (next !== own) continue;
    next = null;
    if (answer) own.hear(answer);
  }
  asking = false;
}

export const stopAsking = () => (next = null);
