// What a tap and a drag do with each tool. A tool's name may carry more after a colon, as in "build:door".
import { casting } from "./casting.js";
import { boxPath, draw, pathThrough } from "./ground.js";
import { moving } from "./moving.js";
import { label } from "./pieces.js";
import { address, post, tell } from "./server.js";
import { switches, takeUp, tool } from "./toolbar.js";
import { boxAround, distance, inSquare, map, view } from "./view.js";

const MOST_POINTS = 1000;
const STEP_PX = 4;
const BRUSH_PX = 24;
const BOXES = ["room", "round", "water", "erase"];
const TAPPED = ["stairs", "pillar", "light"];
const length = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 1 });

const spot = ([x, y]) => ({ x, y });
const detail = () => tool.name.split(":").slice(1);
const rounded = (points) => points.map((point) => point.map((each) => Number(each.toFixed(3))));
const cancel = () => (draw("draft"), draw("area"), label());
const sent = (action, values) => post(action, values).then((isDone) => (cancel(), isDone));
const once = (action, values) => sent(action, values).then((isDone) => isDone && takeUp("move"));

function stroke(start, layer, end) {
  const points = [start];
  return {
    move(at) {
      if (points.length < MOST_POINTS && distance(at, points.at(-1)) * view.scale > STEP_PX) points.push(at);
      draw(layer, pathThrough(points));
    },
    end: () => end(rounded([...points.slice(0, MOST_POINTS - 1), points.at(-1)])),
    cancel,
  };
}

function uncover(points) {
  sent("fog", { brush: detail()[0], points, radius: BRUSH_PX / view.scale, covers: Boolean(switches.covers) });
}

function wholeSquares(start, at) {
  return boxAround([inSquare(start), inSquare(at)], map.grid[3] ? map.grid[0] / 2 : 0);
}

export const tools = {
  move: moving,
  cast: casting,
  ping: { tap: (at) => post("ping", spot(at)) },
  gather: { tap: (at) => post("ping", { ...spot(at), gathers: true }) },
  scribble: { drag: (start) => stroke(start, "draft", (points) => sent("scribble", { points })) },
  measure: {
    tap: cancel,
    drag(start) {
      const move = (at) => {
        const ends = [start, at].map((each) => (map.grid[0] > 10 ? each : inSquare(each))), metres = distance(...ends);
        draw("draft", pathThrough(ends));
        label(ends[1], metres < 1000 ? `${length.format(metres)} m` : `${length.format(metres / 1000)} km`);
      };
      return { move, end: move, cancel };
    },
  },
  fog: {
    tap: (at) => uncover([at]),
    drag: (start) => detail()[0] === "brush" && stroke(start, "draft", uncover),
  },
  build: {
    tap: (at) => sent("build", { tool: detail()[0], points: rounded([at]) }),
    drag: (start) => !TAPPED.includes(detail()[0]) && {
      move: (at) => (BOXES.includes(detail()[0]) ? draw("area", boxPath(wholeSquares(start, at))) : draw("draft", pathThrough([start, at]))),
      end: (at) => sent("build", { tool: detail()[0], points: rounded([start, at]) }),
      cancel,
    },
  },
  grid: {
    drag: (start) => ({
      move: (at) => draw("area", boxPath(boxAround([start, at]))),
      end: (at) => sent("grid", { points: rounded([start, at]) }),
      cancel,
    }),
  },
  put: {
    tap(at) {
      const [what, id] = detail();
      if (what === "creature") once(`pieces/${id}/move`, { ...spot(at), snap: true });
      else if (what === "encounter") once("encounter", { ...spot(at), encounter_id: id });
      else if (what === "places") sent("spots", spot(at));
      else if (what === "place" || what === "trap") once("spots", { ...spot(at), [`${what}_id`]: id });
      // Once it is shown, the table follows whichever map is.
      else once("party", spot(at)).then(() => location.search && tool.name === "move" && tell("table:visit", location.pathname));
    },
  },
  pin: {
    tap(at) {
      const link = Object.assign(document.createElement("a"), { href: `${address()}pins/?${new URLSearchParams(spot(rounded([at])[0]))}`, hidden: true });
      link.dataset.dialog = "";
      document.body.appendChild(link).click();
      link.remove();
      takeUp("move");
    },
  },
};

export const inUse = () => tools[tool.name.split(":")[0]];
