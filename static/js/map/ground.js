// Drawing what the server has sent of the ground. The fog here only shades it: nothing lies under the black.
import { all, boxAround, clamp, find, map, shownBox, view } from "./view.js";

const TILE_PX = 512;
const MOST_SHARPNESS = 1.5;
const parsed = new WeakMap();
export const ground = { doors: [], sectors: [], extent: null, sight: null };

export function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  return made;
}

export function draw(layer, d = "") {
  const path = find(`path.${layer}`);
  if (path && path.getAttribute("d") !== d) path.setAttribute("d", d);
}

export const pathThrough = (points) => (points.length ? `M${points.join(" ")}` : "");
export const boxPath = ([left, top, right, bottom]) => `M${left} ${top}H${right}V${bottom}H${left}Z`;

function boxOf(path) {
  const figures = path?.match(/-?[\d.]+/g)?.map(Number);
  return figures && boxAround(figures.flatMap((x, place) => (place % 2 ? [] : [[x, figures[place + 1]]])));
}

function read(element) {
  const text = element.dataset.json;
  if (parsed.get(element)?.text !== text) {
    const part = JSON.parse(text);
    parsed.set(element, { ...part, text, box: boxOf(part.explored ?? part.sight ?? part.floor) });
  }
  return parsed.get(element);
}

function doorShape({ line: [x1, y1, x2, y2], kind, isOpen, isHidden, isLocked }) {
  const half = Math.hypot(x2 - x1, y2 - y1) / 2, thick = 0.11 * map.grid[0];
  const group = shape("g", {
    class: [kind, isOpen && "open", isHidden && "unfound", isLocked && "locked"].filter(Boolean).join(" "),
    transform: `translate(${(x1 + x2) / 2} ${(y1 + y2) / 2}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
  });
  group.append(kind === "portcullis" ? shape("path", { d: `M${-half} 0H${half}` }) : shape("path", { d: boxPath([-half, -thick, half, thick]) }));
  if (isLocked) group.append(shape("circle", { r: thick * 0.7 }));
  return group;
}

function drawAll(layer, things, toShape) {
  const group = find(`g.${layer}`), key = JSON.stringify([things, map.grid]);
  if (group.drawn !== key) group.replaceChildren(...things.map(toShape));
  group.drawn = key;
}

export function drawGround() {
  const parts = all("#map-data > i").map(read), [side, x, y, hasGrid] = map.grid;
  const joined = (name) => parts.map((part) => part[name] ?? "").join(""), listed = (name) => parts.flatMap((part) => part[name] ?? []);
  const whole = boxPath([0, 0, ...map.size]), beyond = boxPath([-side, -side, map.size[0] + side, map.size[1] + side]);
  const seen = parts.find((part) => "sight" in part), boxes = parts.filter((part) => part.box && (map.isClear ? part.floor : part.explored));
  Object.assign(ground, {
    doors: listed("doors"),
    sectors: parts.filter((part) => part.sector),
    sight: seen?.box,
    extent: boxes.length ? boxAround(boxes.flatMap(({ box }) => [box.slice(0, 2), box.slice(2)]), side) : [0, 0, ...map.size],
  });
  for (const layer of ["water", "lines", "pillars", "walls"]) draw(layer, joined(layer));
  draw("paper", joined("floor"));
  draw("hatch", map.picture ? "" : joined("walls"));
  draw("squares", hasGrid ? joined("floor") : "");
  draw("canvas", hasGrid && map.isGm ? whole : "");
  draw("veil", seen ? beyond + seen.sight : "");
  draw("dim", seen && "bright" in seen ? beyond + seen.bright : "");
  draw("unexplored", map.isGm && map.fog !== "none" && (map.isShown || ground.sectors.length || map.fog === "hand") ? beyond + joined("explored") : "");
  draw("lights", listed("lights").map((at) => `M${at}h0`).join(""));
  drawAll("doors", ground.doors, doorShape);
  drawAll("scribbles", listed("scribbles"), ([colour, d]) => shape("path", { d, class: `ink-${colour}` }));
  find("#map-hatch").setAttribute("patternTransform", `rotate(38) scale(${side / 1.5})`);
  find("#map-squares").setAttribute("patternTransform", `translate(${x} ${y}) scale(${side})`);
}

// In fog it is the sum of the nearby sectors' digests, as in maps/tiles.py. Nothing, if none of it is seen.
function versionOf(box, pixel) {
  const { version, sector: side, margin, blur } = map.picture, pad = margin + blur * pixel;
  const meets = ([left, top, right, bottom], by) => left <= box[2] + by && right > box[0] - by && top <= box[3] + by && bottom > box[1] - by;
  const near = ground.sectors.filter(({ sector: [column, row] }) => meets([column, row, column + 1, row + 1].map((each) => each * side), pad));
  return version || (near.some((each) => each.box && meets(each.box, 0)) && near.reduce((sum, { digest }) => sum + digest, 0));
}

function tilesAt(level) {
  const { root, size } = map.picture, [left, top, right, bottom] = shownBox(), found = [];
  const pixel = size.map((pixels, axis) => (2 ** level * map.size[axis]) / pixels), [wide, high] = pixel.map((each) => each * TILE_PX);
  for (let column = Math.max(0, Math.floor(left / wide)); column * wide < Math.min(right, map.size[0] - 1e-6); column++) {
    for (let row = Math.max(0, Math.floor(top / high)); row * high < Math.min(bottom, map.size[1] - 1e-6); row++) {
      const [x, y] = [column * wide, row * high], version = versionOf([x, y, x + wide, y + high], Math.max(...pixel));
      // A pixel more hides the seams.
      const [width, height] = [column, row].map((place, axis) => (Math.min(TILE_PX, Math.ceil(size[axis] / 2 ** level) - place * TILE_PX) + 1) * pixel[axis]);
      if (version) found.push({ href: `${root}${level}/${column}/${row}/?v=${version}`, x, y, width, height, preserveAspectRatio: "none" });
    }
  }
  return found;
}

// Older tiles lie under the new ones until those have come.
export function drawTiles() {
  const layer = find("g.picture"), { picture } = map;
  if (!layer || !picture || !view.width) return;
  const sharpness = picture.size[0] / map.size[0] / (view.scale * Math.min(MOST_SHARPNESS, devicePixelRatio));
  const level = clamp(0, Math.round(Math.log2(sharpness)), picture.levels);
  const wanted = [...(map.isClear && level < picture.levels ? tilesAt(picture.levels) : []), ...tilesAt(level)];
  const present = new Map([...layer.children].map((image) => [image.key, image]));
  const images = wanted.map((tile, place) => {
    const key = JSON.stringify(tile);
    if (present.has(key)) return present.get(key);
    const image = Object.assign(shape("image", tile), { key, isAwaited: true });
    image.onload = image.onerror = ({ type }) => {
      if (type === "error") Object.assign(image, { hasFailed: true }).setAttribute("visibility", "hidden");
      image.isAwaited = false;
      drawTiles();
    };
    map.isClear && !place ? layer.prepend(image) : layer.append(image);
    return image;
  });
  if (!images.some((image) => image.isAwaited)) for (const image of [...layer.children]) if (!images.includes(image)) image.remove();
}

export function retryTiles() {
  for (const image of all("g.picture > *")) if (image.hasFailed) image.remove();
  drawTiles();
}
