// How far the server has come with heavy work. files.js loads this once something has taken a second.
const ASKED_EVERY_MS = 700;
const followed = new WeakMap();

// A download or a new page has no request to watch, and is over when the server no longer knows of it.
export async function follow(address, place, path, request) {
  followed.get(place)?.remove();
  const line = Object.assign(document.createElement("label"), { className: "work help" });
  const words = Object.assign(document.createElement("span"), { role: "status" });
  const bar = document.createElement("progress");
  line.dataset.stays = "";
  line.append(words, bar);
  followed.set(place, line);
  const isOver = () => followed.get(place) !== line || [XMLHttpRequest.UNSENT, XMLHttpRequest.DONE].includes(request?.readyState);
  request?.addEventListener("loadend", () => line.remove());
  while (!isOver()) {
    const job = await fetch(`${address}?${new URLSearchParams({ path })}`).then((reply) => reply.json()).catch(() => ({}));
    if (isOver() || !(job.words || request)) break;
    if (job.words) {
      if (!line.isConnected) {
        place.append(line);
        if (place.matches("form")) line.scrollIntoView({ block: "nearest" });
      }
      if (words.textContent !== job.words) words.textContent = job.words;
      job.done === null ? bar.removeAttribute("value") : (bar.value = job.done);
    }
    await new Promise((resume) => setTimeout(resume, ASKED_EVERY_MS));
  }
  line.remove();
}
