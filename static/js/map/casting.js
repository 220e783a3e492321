// The tool that aims an effect or a breath. It only fills in the targets of the form that it came from.
import { draw } from "./ground.js";
import { label, pieceOf, placeOf } from "./pieces.js";
import { ask } from "./server.js";
import { chosen, showTools, takeUp, words } from "./toolbar.js";
import { distance, fitting, glideTo, map, view } from "./view.js";

const LEAST_PX_A_SQUARE = 22;
let cast;
const form = () => document.getElementById(cast.formId);
const submitter = () => form()?.querySelector(cast.submits ?? "button.primary");
const offers = (uid) => form()?.querySelector(`[name=target_ids][value="${uid}"]`);

function pick(uids, remark) {
  const names = uids.map((uid) => pieceOf(uid).ariaLabel.replace(/:[^:]*$/, ""));
  Object.assign(chosen, { caught: uids, confirm: `${cast.name}: ${names.join(", ") || words("nobody")}${remark ? ` (${remark})` : ""}` });
  showTools();
}

export function beginCast(button) {
  const { onMap, name, metres, isArea, submits } = button.dataset, caster = pieceOf(onMap), at = placeOf(caster), reach = Number(metres ?? 0);
  const verb = submits ? "" : `${words("cast")} `, { key, variant } = metres ? button.form.elements : {};
  cast = { uid: onMap, name: verb + name, at, reach, submits, isArea: isArea !== undefined, formId: button.form.getAttribute("id"), effect: { key: key?.value ?? "", variant: variant?.value ?? "" } };
  takeUp("cast", { row: "cast", hint: words(cast.isArea ? "aiming" : "choosing") });
  Object.assign(chosen, { confirm: cast.name });
  showTools();
  if (!reach) return;
  draw("reach", `M${at[0] - reach} ${at[1]}a${reach} ${reach} 0 1 0 ${2 * reach} 0a${reach} ${reach} 0 1 0 ${-2 * reach} 0`);
  const [, scale] = fitting([0, 0, 2.1 * reach, 2.1 * reach], 0, view.scale * map.grid[0]);
  if (scale * map.grid[0] >= LEAST_PX_A_SQUARE) glideTo(at, scale);
}

// So that it also reaches those out of sight. It is forgotten once the form is used by hand.
function tellSpot(into) {
  const fields = ["x", "y"].map((name, axis) => Object.assign(document.createElement("input"), { type: "hidden", name, value: cast.spot[axis] }));
  into.append(...fields);
  for (const type of ["pointerdown", "keydown"]) into.addEventListener(type, () => fields.forEach((each) => each.remove()), { once: true });
}

export function confirmCast() {
  const boxes = [...(form()?.querySelectorAll("input[name=target_ids]") ?? [])];
  const single = !cast.isArea && form()?.querySelector(`button[value="${chosen.caught[0]}"]`);
  for (const box of boxes) box.checked = !single && chosen.caught.includes(box.value);
  if (cast.spot && !cast.submits && form()) tellSpot(form());
  (single || submitter())?.click();
  takeUp("move");
}

function aim(at) {
  ask(`pieces/${cast.uid}/area`, { x: at[0], y: at[1], ...cast.effect }, ({ path, caught, words: refusal }) => {
    cast.spot = at;
    draw("area", path);
    label(at, refusal, true);
    caught ? pick(caught.filter(offers)) : (Object.assign(chosen, { caught: null, confirm: cast.name }), showTools());
  });
}

export const casting = {
  tap: (at) => cast.isArea && aim(at),
  tapPiece(piece) {
    const { uid } = piece.dataset;
    if (cast.isArea) aim(placeOf(piece));
    else if (offers(uid)) pick([uid], distance(cast.at, placeOf(piece)) > cast.reach && words("tooFar"));
  },
};
