// Which tool is in use and what is chosen. It belongs to this device, and is shown anew after every frame.
import { draw, ground } from "./ground.js";
import { label, pieceOf } from "./pieces.js";
import { stopAsking } from "./server.js";
import { all, find } from "./view.js";

export const tool = { name: "move" };
export const chosen = { pieces: new Set() };
export const switches = {};
export const words = (name) => find(".hint")?.dataset[name] ?? "";

export function takeUp(name, { row, hint } = {}) {
  Object.assign(tool, { name, row, hint });
  Object.assign(chosen, { door: null, caught: null }).pieces.clear();
  stopAsking();
  for (const layer of ["draft", "area", "reach"]) draw(layer);
  label();
  showTools();
}

export function takeUpFrom(button) {
  const name = button.dataset.tool, inRow = find(`[data-row] [data-tool="${name}"]`);
  const row = name === "move" ? null : (button.dataset.opens ?? button.closest("[data-row]")?.dataset.row);
  if (button.dataset.opens && tool.row === row) return takeUp("move");
  takeUp(name, { row, hint: button.dataset.hint ?? inRow?.dataset.hint ?? (name.startsWith("put") && !row ? words("placing") : "") });
}

const press = (button, isOn) => button?.setAttribute("aria-pressed", Boolean(isOn));

export function showTools() {
  const root = document.documentElement.dataset, pieces = [...chosen.pieces].map(pieceOf).filter(Boolean);
  Object.assign(root, { mapTool: tool.name.split(":")[0], mapSize: switches.large ? "large" : "" });
  for (const piece of all(".piece")) piece.classList.toggle("chosen", pieces.includes(piece) || Boolean(chosen.caught?.includes(piece.dataset.uid)));
  if (!find("#map-tools")) return;
  const door = ground.doors.find(({ id }) => id === chosen.door), row = tool.row || (pieces.length ? "piece" : door ? "door" : "");
  for (const each of all("[data-row]")) each.hidden = each.dataset.row !== row;
  for (const button of all("[data-tool]")) press(button, button.dataset.opens ? button.dataset.opens === tool.row : button.dataset.tool === tool.name);
  for (const button of all("[data-switch]")) press(button, switches[button.dataset.switch]);
  find(".hint").textContent = tool.hint || words("idle");
  if (row === "cast") Object.assign(find("[data-confirm]"), { textContent: chosen.confirm, disabled: !chosen.caught });
  if (row === "piece" && find("[data-name]")) {
    find("[data-name]").textContent = pieces.length > 1 ? `×${pieces.length}` : pieces[0].ariaLabel.replace(/:[^:]*$/, "");
    press(find("[data-piece=hidden]"), pieces[0].matches("[data-hidden]"));
    find("[data-piece=hidden]").hidden = !pieces[0].matches(".monster");
  }
  if (row === "door" && find("[data-door-is]")) {
    const state = { open: door.isOpen, locked: door.isLocked, found: !door.isHidden };
    for (const button of all("[data-door-is]")) press(button, state[button.dataset.doorIs]);
    find("[data-door-is=found]").hidden = door.kind !== "secret";
  }
}
