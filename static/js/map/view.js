// The map in hand, and the part of it that the window shows. Points are [x, y] in metres.
const MOST_PX_A_SQUARE = 220;
const GLIDE_MS = 350;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const find = (selector) => document.querySelector(`#map ${selector}`);
export const all = (selector) => [...document.querySelectorAll(`#map ${selector}`)];
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const clamp = (least, value, most) => Math.max(least, Math.min(most, value));

// What the server says of it, and the middle of the window.
export const map = {};
export const view = { at: [0, 0], scale: 1, width: 0, height: 0 };
export const events = new EventTarget();
let frame, glide;

export function toMap([clientX, clientY]) {
  const { left, top } = find(".viewport").getBoundingClientRect();
  return [view.at[0] + (clientX - left - view.width / 2) / view.scale, view.at[1] + (clientY - top - view.height / 2) / view.scale];
}

export function shownBox(marginPx = 0) {
  const [across, down] = [view.width, view.height].map((side) => (side / 2 - marginPx) / view.scale);
  return [view.at[0] - across, view.at[1] - down, view.at[0] + across, view.at[1] + down];
}

export function isShown([x, y], marginPx) {
  const [left, top, right, bottom] = shownBox(marginPx);
  return left <= x && x <= right && top <= y && y <= bottom;
}

export function boxAround(points, margin = 0) {
  const edge = (axis, pick) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  return [edge(0, Math.min) - margin, edge(1, Math.min) - margin, edge(0, Math.max) + margin, edge(1, Math.max) + margin];
}

export function apply() {
  frame = null;
  if (!find(".viewport")) return;
  const [left, top, right, bottom] = shownBox(), box = `${left} ${top} ${right - left} ${bottom - top}`;
  for (const svg of all("#map-ground > svg")) if (svg.getAttribute("viewBox") !== box) svg.setAttribute("viewBox", box);
  const { style } = find(".things");
  style.translate = `${-left * view.scale}px ${-top * view.scale}px`;
  style.setProperty("--metre", `${view.scale}px`);
  events.dispatchEvent(new Event("moved"));
}

const allowed = (scale) => clamp(Math.min(view.width / map.size[0], view.height / map.size[1]) / 2, scale, MOST_PX_A_SQUARE / map.grid[0]);

export function look(at, scale = view.scale) {
  glide = null;
  Object.assign(view, { at: at.map((each, axis) => clamp(0, each, map.size[axis])), scale: allowed(scale) });
  frame ??= requestAnimationFrame(apply);
}

export function glideTo(at, scale = view.scale) {
  if (calm.matches || document.hidden) return look(at, scale);
  const from = { ...view }, begun = performance.now();
  const step = () => {
    if (glide !== step) return;
    const share = 1 - (1 - Math.min(1, (performance.now() - begun) / GLIDE_MS)) ** 3, mixed = (a, b) => a + (b - a) * share;
    look(at.map((each, axis) => mixed(from.at[axis], each)), mixed(from.scale, scale));
    if (share < 1) requestAnimationFrame((glide = step));
  };
  (glide = step)();
}

// The middle and the scale that show a box, with a square of no fewer and no more pixels than these.
export function fitting([left, top, right, bottom], leastPx, mostPx, coveredAbovePx = 0) {
  const whole = Math.min(view.width / (right - left), (view.height - coveredAbovePx) / (bottom - top));
  const scale = clamp(leastPx / map.grid[0], whole, mostPx / map.grid[0]);
  return [[(left + right) / 2, (top + bottom - coveredAbovePx / scale) / 2], scale];
}

// The point stays where it is in the window.
export function zoom(by, around = view.at) {
  const scale = allowed(view.scale * by);
  look(around.map((each, axis) => each + ((view.at[axis] - each) * view.scale) / scale), scale);
}

export function inSquare(point, squares = 1) {
  const [side, x, y, hasGrid] = map.grid, offset = squares % 2 ? 0.5 : 0;
  return hasGrid ? [x, y].map((corner, axis) => corner + (Math.round((point[axis] - corner) / side - offset) + offset) * side) : point;
}
