// The map on the stage. frames.js loads this the first time that a page has one.
import { beginCast, confirmCast } from "./casting.js";
import { isBusy } from "./gestures.js";
import { drawGround, drawTiles, ground, retryTiles } from "./ground.js";
import { useDoor } from "./moving.js";
import { pieceOf, ping, placeAll, placeOf, squaresOf } from "./pieces.js";
import { post, tell } from "./server.js";
import { chosen, showTools, switches, takeUp, takeUpFrom, tool } from "./toolbar.js";
import { inUse } from "./tools.js";
import { all, apply, boxAround, distance, events, find, fitting, glideTo, isShown, look, map, view, zoom } from "./view.js";

const TILES_AFTER_MS = 80;
const EDGE_PX = 30;
const TOOLS_PX = 100;
const isTv = Boolean(document.querySelector(".display"));
const sizes = new ResizeObserver(measure);
let hasLooked, hadParty, followed, sightFollowed, tilesDue;

const party = () => all(".piece:not(.monster)");

// A TV shows what the party sees, a player their own piece, and a GM who prepares the whole map.
function bestView() {
  const [side] = map.grid, own = find(".piece[data-in-hand]"), acting = all(".piece:has(.acting)");
  const pieces = all(".piece:not(.lurking, .down)"), hasFoes = pieces.some((each) => each.matches(".monster"));
  if (!map.isShown || !pieces.length) return fitting(ground.extent, find("[data-empty]") ? 28 : 0, 56, isTv ? 0 : TOOLS_PX);
  const [least, most] = isTv ? [view.height / 18, view.height / 9] : [hasFoes ? 26 : 32, 52];
  const around = pieces.map(placeOf), corners = isTv && ground.sight ? [ground.sight.slice(0, 2), ground.sight.slice(2)] : [];
  const first = placeOf((isTv || map.isGm ? acting[0] : own) ?? party()[0] ?? pieces[0]);
  // If there is no room for all, then for the foes, or for the nearest of them.
  const foes = pieces.filter((each) => each.matches(".monster")).map(placeOf).sort((a, b) => distance(a, first) - distance(b, first));
  const fewer = foes.map((_each, gone) => boxAround([first, ...foes.slice(0, foes.length - gone)], side));
  const boxes = [boxAround([...around, ...corners], side), boxAround(around, (hasFoes ? 2 : 4) * side), ...fewer].slice(corners.length ? 0 : 1);
  return boxes.map((box) => fitting(box, 0, most)).find(([, scale]) => scale * side >= least) ?? [first, least / side];
}

function measure() {
  const { width, height } = find(".viewport")?.getBoundingClientRect() ?? {};
  if (!width || !height || !document.getElementById("map-style").sheet) return;
  Object.assign(view, { width, height });
  if (!hasLooked || isTv) look(...bestView());
  hasLooked = true;
  apply();
}

// It leaves the view alone for as long as what matters is in it.
function follow() {
  const marks = (selector, mark) => all(selector).map((each) => [each, mark + each.dataset.uid + (mark === "at" ? each.dataset.at : "")]);
  const foes = ".piece.monster:not(.lurking, .down)", acting = ".piece:has(.acting):not(.lurking)";
  const own = isTv ? ".piece" : map.isGm ? ".piece:not(.monster)" : ".piece[data-in-hand]";
  const now = [...marks(own, "at"), ...marks(acting, "at"), ...marks(acting, "turn"), ...marks(foes, "seen")];
  const news = now.filter(([, mark]) => !followed?.has(mark)), isMyTurn = news.some(([each, mark]) => mark.startsWith("turn") && each.matches("[data-mine]"));
  const lost = [...news.map(([each]) => each), ...(isMyTurn ? all(".piece:not(.lurking, .down)") : [])].filter((each) => !isShown(placeOf(each), EDGE_PX));
  const [wasSeen, isDue] = [sightFollowed, followed && hasLooked && map.isShown && !isBusy() && tool.name === "move"];
  [followed, sightFollowed] = [new Set(now.map(([, mark]) => mark)), String(ground.sight)];
  if (!isDue || !(isTv ? news.length || wasSeen !== sightFollowed : lost.length)) return;
  if (isTv || isMyTurn || lost.some((each) => each.matches(foes))) glideTo(...bestView());
  else glideTo(placeOf(lost[0]));
}

function refresh() {
  const root = document.getElementById("map");
  if (!root) return delete map.id, delete document.documentElement.dataset.mapSize;
  const before = { ...map };
  Object.assign(map, JSON.parse(root.dataset.about));
  root.style.setProperty("--square", map.grid[0]);
  root.classList.toggle("pictured", Boolean(map.picture));
  const isNew = before.id !== map.id;
  if (isNew || before.isClear !== map.isClear || before.size[0] !== map.size[0]) find("g.picture").replaceChildren();
  if (!isNew && before.size[0] !== map.size[0]) look(view.at.map((each) => (each * map.size[0]) / before.size[0]), (view.scale * before.size[0]) / map.size[0]);
  drawGround();
  placeAll();
  if (isNew || before.isGm !== map.isGm) {
    hasLooked &&= !isNew;
    find(".pin-card")?.setAttribute("hidden", "");
    find("[data-empty] [data-opens=build]") ? takeUpFrom(find("[data-opens=build]")) : takeUp("move");
    sizes.observe(find(".viewport"));
    document.getElementById("map-style").addEventListener("load", measure);
    measure();
  }
  showTools();
  if (hasLooked) apply();
  const hasParty = map.isShown && party().length > 0;
  if (hasParty && !hadParty && !isNew && hasLooked) glideTo(...bestView());
  hadParty = hasParty;
  follow();
  drawTiles();
}

function choose(piece, several) {
  const { uid } = piece.dataset, wasChosen = chosen.pieces.has(uid);
  if (!several) chosen.pieces.clear();
  wasChosen ? chosen.pieces.delete(uid) : chosen.pieces.add(uid);
  chosen.door = null;
  showTools();
}

const takeInHand = (uid) => tell("table:visit", `${location.pathname}?hand=${uid}`);

function tapPiece(piece, event) {
  const { tapPiece: aim } = inUse(), several = event.shiftKey || (switches.several && chosen.pieces.size);
  if (aim || (map.isGm && (several || !piece.dataset.aim))) {
    event.stopPropagation(); // Or aim.js would take it for a target.
    aim ? aim(piece) : choose(piece, several);
  } else if (piece.matches("[data-mine]:not([data-aim], [data-in-hand])")) takeInHand(piece.dataset.uid);
  else if (!piece.dataset.aim) tell("toast", piece.ariaLabel);
}

function changePieces(how) {
  const pieces = [...chosen.pieces].map(pieceOf).filter(Boolean), hidden = !pieces[0].matches("[data-hidden]");
  if (how === "hand") return takeInHand(pieces[0].dataset.uid);
  for (const piece of pieces) {
    const values = how === "hidden" ? { hidden } : { squares: Math.max(1, squaresOf(piece) + Number(how)) };
    how === "remove" ? post(`pieces/${piece.dataset.uid}/remove`) : post(`pieces/${piece.dataset.uid}/change`, values);
  }
}

function showPin(pin) {
  const card = find(".pin-card");
  card?.replaceChildren(...pin.nextElementSibling.cloneNode(true).childNodes);
  card?.removeAttribute("hidden");
}

function use(button, event) {
  const { dataset: data } = button;
  if (button.matches(".piece")) tapPiece(button, event);
  else if (button.matches(".pin")) showPin(button);
  else if (button.matches(".loose *") && map.isGm && !data.aim) takeUp(`put:creature:${data.uid}`, { hint: find(".hint").dataset.placing });
  else if (data.tool) tell("panels:close"), takeUpFrom(button);
  else if (data.switch) (switches[data.switch] = !switches[data.switch]), showTools();
  else if ("zoom" in data) data.zoom ? zoom(Number(data.zoom)) : glideTo(...bestView());
  else if (data.post) post(data.post, data.values && { ...JSON.parse(data.values), covers: Boolean(switches.covers) });
  else if (data.piece) changePieces(data.piece);
  else if (data.door) useDoor(ground.doors.find(({ id }) => id === data.door));
  else if (data.doorIs) post(`doors/${chosen.door}`, { [data.doorIs]: button.getAttribute("aria-pressed") !== "true" });
  else if ("confirm" in data) confirmCast();
}

// What a tap has opened on the map is closed when the GM turns to something else.
function leaveAlone() {
  find(".pin-card")?.setAttribute("hidden", "");
  if (chosen.door) (chosen.door = null), showTools();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#map :is(button, a), [data-on-map]");
  if (map.id && !event.target.closest("#map")) leaveAlone();
  if (!button || !map.id) return;
  if (button.closest(".pin-card")) find(".pin-card").hidden = true;
  if (!button.dataset.onMap) return use(button, event);
  tell("panels:close");
  pieceOf(button.dataset.onMap) ? beginCast(button) : tell("toast", find(".hint").dataset.noPiece);
}, true);

document.addEventListener("map:held", ({ target }) => tool.name === "move" && choose(target.closest(".piece"), switches.several));

document.addEventListener("live:message", ({ detail: { pings = [] } }) => {
  for (const each of pings.filter(({ map_id }) => map_id === map.id)) {
    ping(each);
    if (each.gathers) glideTo([each.x, each.y]);
  }
});

events.addEventListener("moved", () => (tilesDue ??= setTimeout(() => ((tilesDue = null), drawTiles()), TILES_AFTER_MS)));
addEventListener("online", () => map.id && retryTiles());
document.addEventListener("page:changed", refresh);
refresh();
