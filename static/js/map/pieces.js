// Where the pieces, pins and labels stand. A piece in hand stands where the finger has it.
import { draw } from "./ground.js";
import { all, find, map } from "./view.js";

export const held = new Map();
export const pieceOf = (uid) => document.getElementById(`piece-${uid}`);
export const placeOf = (element) => element.dataset.at.split(" ").slice(0, 2).map(Number);
export const squaresOf = (element) => Number(element.dataset.at.split(" ")[2]);

export function putAt({ style }, [x, y]) {
  style.setProperty("--x", x);
  style.setProperty("--y", y);
}

export function hold(piece, at) {
  held.set(piece.dataset.uid, { at, from: piece.dataset.at });
  piece.classList.add("held");
  putAt(piece, at);
}

export function letGo(uids) {
  for (const uid of uids) held.delete(uid);
  placeAll();
}

export function placeAll() {
  const sharing = {};
  for (const thing of all("[data-at]")) {
    const { uid, at } = thing.dataset;
    if (held.get(uid)?.from !== at) held.delete(uid);
    // Those on one spot fan out, so that each can be tapped.
    const before = uid ? (sharing[at] = (sharing[at] ?? -1) + 1) : 0;
    putAt(thing, held.get(uid)?.at ?? placeOf(thing).map((each) => each + Math.min(3, before) * 0.2 * map.grid[0]));
    thing.style.setProperty("--squares", squaresOf(thing));
    thing.classList.toggle("held", held.has(uid));
  }
  draw("trails", all("[data-trail]").map((piece) => piece.dataset.trail).join(""));
}

export function label(at, words = "", isBad = false) {
  const tag = find("#map-labels .label");
  if (!tag) return;
  tag.hidden = !words;
  tag.classList.toggle("bad", isBad);
  if (tag.textContent !== words) tag.textContent = find("#map-said").textContent = words;
  if (at) putAt(tag, at);
}

export function ping({ x, y, by }) {
  const ring = Object.assign(document.createElement("b"), { className: "ping" });
  ring.append(Object.assign(document.createElement("small"), { className: "label", textContent: by }));
  putAt(ring, [x, y]);
  find("#map-labels").append(ring);
  setTimeout(() => ring.remove(), 3000);
}
