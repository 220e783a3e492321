// From fingers, the mouse and the keys to pans, zooms, and the tool's taps and drags.
import { boxPath, draw } from "./ground.js";
import { placeOf } from "./pieces.js";
import { takeUp } from "./toolbar.js";
import { inUse } from "./tools.js";
import { all, boxAround, clamp, distance, find, glideTo, inSquare, isShown, look, map, toMap, view, zoom } from "./view.js";

const TAP_PX = 8;
const HOLD_MS = 550;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const pointers = new Map();
let press, isTaken, marker, keyed;

const placeOfPointer = (event) => [event.clientX, event.clientY];
const inWindow = ({ target }) => target.closest?.("#map-window");
const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
export const isBusy = () => pointers.size > 0;

document.addEventListener("pointerdown", (event) => {
  isTaken = false;
  if (!inWindow(event)) return;
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, placeOfPointer(event));
  press?.drag?.cancel?.();
  const own = (press = pointers.size === 1 && !event.button ? { from: placeOfPointer(event), target: event.target } : null);
  setTimeout(() => {
    if (!own || press !== own || own.hasMoved || !own.target.closest(".piece") || !map.isGm) return;
    own.target.dispatchEvent(new Event("map:held", { bubbles: true }));
    own.wasHeld = true;
  }, HOLD_MS);
});

document.addEventListener("pointermove", (event) => {
  const now = placeOfPointer(event);
  if (!pointers.has(event.pointerId)) return event.pointerType === "mouse" && inWindow(event) && inUse().hover?.(toMap(now), event.target);
  if (!find(".viewport")) return pointers.clear();
  if (press && !press.hasMoved) {
    if (distance(now, press.from) < TAP_PX) return;
    Object.assign(press, { hasMoved: true, drag: inUse().drag?.(toMap(press.from), press.target) });
  }
  const before = [...pointers.values()];
  pointers.set(event.pointerId, now);
  if (press?.drag) return press.drag.move(toMap(now));
  const after = [...pointers.values()], [from, to] = [before, after].map(middle);
  look(view.at.map((each, axis) => each - (to[axis] - from[axis]) / view.scale));
  if (after.length === 2) zoom(distance(...after) / (distance(...before) || 1), toMap(to));
});

for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const { drag, hasMoved, wasHeld } = press ?? { hasMoved: true };
    [press, isTaken] = [null, hasMoved || wasHeld];
    if (name === "pointercancel" || !find(".viewport")) drag?.cancel?.();
    else if (drag) drag.end(toMap(placeOfPointer(event)));
    else if (!isTaken && isOnGround(placeOfPointer(event))) (isTaken = true), tap(toMap(placeOfPointer(event)));
  });
}

// A phone gives a finger's tap to the nearest button, which would leave none for the door beside a piece.
const isOnGround = (spot) => !document.elementFromPoint(...spot)?.closest("button") || inUse().claims?.(toMap(spot));

function tap(at) {
  const card = find(".pin-card:not([hidden])");
  if (card) card.hidden = true;
  else inUse().tap?.(at);
}

// Neither a drag nor a tap on the ground is a click on a piece.
document.addEventListener("click", (event) => isTaken && event.detail && inWindow(event) && event.stopImmediatePropagation(), true);
document.addEventListener("contextmenu", (event) => inWindow(event) && event.preventDefault());
document.addEventListener("dragstart", (event) => inWindow(event) && event.preventDefault());
document.addEventListener("pointerout", (event) => event.pointerType === "mouse" && inWindow(event) && !isBusy() && !event.relatedTarget?.closest("#map-window") && inUse().hover?.(null, document.createElement("button")));

document.addEventListener("wheel", (event) => {
  if (!inWindow(event)) return;
  event.preventDefault();
  zoom(2 ** clamp(-0.5, -event.deltaY * (event.ctrlKey ? 0.015 : event.deltaMode ? 0.1 : 0.003), 0.5), toMap(placeOfPointer(event)));
}, { passive: false });

function stepMarker(step, by) {
  const own = find(".piece:focus") ?? find(".piece.chosen") ?? find(".piece[data-in-hand]"), [side] = map.grid;
  marker = (marker ?? (own ? placeOf(own) : inSquare(view.at))).map((each, axis) => clamp(0, each + step[axis] * side * by, map.size[axis]));
  find(".viewport").focus();
  draw("cursor", boxPath(boxAround([marker], side / 2)));
  if (!isShown(marker, side * view.scale)) glideTo(marker);
  keyed ? keyed.move(marker) : inUse().hover?.(marker, pieceUnderMarker());
}

const pieceUnderMarker = () => all(".things button").find((each) => each.dataset.at && distance(placeOf(each), marker) < map.grid[0] / 3);

// For a tool that drags, the first Enter begins and the second ends. Both in one place are a tap.
function actAtMarker() {
  const tool = inUse(), piece = (tool.tapPiece || tool.hover) && pieceUnderMarker(), ending = keyed;
  keyed = !ending && !piece && tool.drag?.(marker);
  if (keyed) keyed.from = marker;
  else if (ending && (ending.from !== marker || !tool.tap)) ending.end(marker);
  else piece ? piece.click() : tap(marker);
}

function dropMarker() {
  keyed?.cancel?.();
  marker = keyed = null;
  draw("cursor");
}

document.addEventListener("keydown", (event) => {
  if (!inWindow(event) || event.altKey || event.ctrlKey || event.metaKey) return;
  const { key } = event;
  if (STEPS[key]) stepMarker(STEPS[key], event.shiftKey ? 0.5 : 1);
  else if (key === "+" || key === "-") zoom(key === "+" ? 1.5 : 1 / 1.5);
  else if (key === "Enter" && marker && event.target.matches(".viewport")) actAtMarker();
  else if (key === "Escape") dropMarker(), takeUp("move");
  else return;
  event.preventDefault();
});

document.addEventListener("focusout", (event) => inWindow(event) && !event.relatedTarget?.matches("#map-window") && dropMarker());
