// The tool that moves pieces and opens doors.
import { draw, ground, pathThrough } from "./ground.js";
import { held, hold, label, letGo, pieceOf, placeOf, squaresOf } from "./pieces.js";
import { address, ask, post, stopAsking } from "./server.js";
import { chosen, showTools, switches } from "./toolbar.js";
import { clamp, distance, find, inSquare, map, view } from "./view.js";

const FINGER_PX = 14;
const SETTLED_MS = 1500;
let asked, fading;

const mayMove = (piece) => piece?.matches("[data-mine]") && address() && !find("[data-locked]");
const group = (piece) => (chosen.pieces.has(piece.dataset.uid) ? [...chosen.pieces].map(pieceOf).filter(Boolean) : [piece]);
const spot = ([x, y]) => ({ x: clamp(0, x, map.size[0]), y: clamp(0, y, map.size[1]) });

// The one that a tap on the ground moves. A GM's hero in hand is its player's to move.
function mover() {
  const piece = pieceOf([...chosen.pieces].at(-1)) ?? find(`.piece[data-in-hand]${map.isGm ? ".monster:has(.acting)" : ""}`);
  return mayMove(piece) ? piece : null;
}

export function clearWay() {
  clearTimeout(fading);
  asked = null;
  stopAsking();
  draw("draft");
  label();
}

function showWay(piece, at) {
  const square = String([piece.dataset.at, inSquare(at, squaresOf(piece))]);
  if (square === asked) return;
  clearTimeout(fading);
  asked = square;
  ask(`pieces/${piece.dataset.uid}/way`, spot(at), ({ way = [], words, isBad }) => {
    draw("draft", pathThrough(way));
    label(way.at(-1) ?? at, words, isBad);
  });
}

async function move(piece, at) {
  const pieces = group(piece), { uid } = piece.dataset, [goal, start] = [inSquare(at, squaresOf(piece)), placeOf(piece)];
  const uids = pieces.map((each) => each.dataset.uid), leads = switches.together && find("[data-switch=together]") && !piece.matches(".monster");
  if (distance(goal, start) < 0.01) return letGo(uids), clearWay();
  const isDone = await (pieces.length > 1
    ? post("shift", { creature_ids: uids, x: goal[0] - start[0], y: goal[1] - start[1] })
    : post(`pieces/${uid}/${leads ? "lead" : "move"}`, { ...spot(at), snap: true }));
  // Its frame lets go of it, unless it came to stand where it stood.
  const own = held.get(uid);
  setTimeout(() => held.get(uid) === own && letGo(uids), isDone ? SETTLED_MS : 0);
  stopAsking();
  fading = setTimeout(clearWay, isDone ? SETTLED_MS : 0);
}

function nearestOn([x1, y1, x2, y2], [x, y]) {
  const share = clamp(0, ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2), 1);
  return [x1 + share * (x2 - x1), y1 + share * (y2 - y1)];
}

// An open one takes less of the ground around it, where one may want to stand.
function doorAt(at, share = 1) {
  const away = (door) => distance(nearestOn(door.line, at), at), reach = share * Math.min(FINGER_PX / view.scale, 0.4 * map.grid[0]);
  return ground.doors.filter((door) => away(door) < (door.isOpen ? reach / 2 : reach)).sort((a, b) => away(a) - away(b))[0];
}

export function useDoor(door) {
  const piece = mover(), [x1, y1, x2, y2] = door.line, middle = [(x1 + x2) / 2, (y1 + y2) / 2], [side] = map.grid;
  if (map.isGm) {
    Object.assign(chosen, { door: door.id }).pieces.clear();
    showTools();
    if (door.isHidden) return;
  } else if (piece && distance(nearestOn(door.line, placeOf(piece)), placeOf(piece)) > (1 + squaresOf(piece) / 2) * side) {
    // From afar, the tap walks up to it.
    const [x, y] = placeOf(piece), length = Math.hypot(x2 - x1, y2 - y1), across = [(y1 - y2) / length, (x2 - x1) / length];
    const step = 0.7 * side * Math.sign((x - middle[0]) * across[0] + (y - middle[1]) * across[1]);
    return move(piece, middle.map((each, axis) => each + across[axis] * step));
  }
  post(`doors/${door.id}`, { open: !door.isOpen });
}

export const moving = {
  claims: (at) => address() && doorAt(at, 0.5)?.isOpen === false,
  drag(start, target) {
    const piece = target?.closest(".piece");
    if (!mayMove(piece)) return null;
    const pieces = group(piece), shifted = (each, at) => placeOf(each).map((own, axis) => own + at[axis] - start[axis]);
    return {
      move(at) {
        for (const each of pieces) hold(each, shifted(each, at));
        showWay(piece, shifted(piece, at));
      },
      end: (at) => move(piece, shifted(piece, at)),
      cancel: () => (letGo(pieces.map((each) => each.dataset.uid)), clearWay()),
    };
  },
  hover(at, target) {
    const piece = !target?.closest("button") && !doorAt(at) && mover();
    piece ? showWay(piece, at) : clearWay();
  },
  tap(at) {
    const door = address() && doorAt(at), piece = mover();
    if (door) return useDoor(door);
    chosen.door = null;
    showTools();
    if (piece) showWay(piece, at), move(piece, at);
  },
};
