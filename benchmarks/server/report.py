"""The figures, and their targets."""

import os
from itertools import takewhile
from statistics import median
from typing import Any

from benchmarks.server.run import TABLES, Measured, is_held, p95

TARGETS = {
    "sheet_vs_floor": 4,
    "award_vs_floor": 4,
    "table_vs_floor": 8,
    "fanout_vs_floor": 7,
    "forecast_vs_floor": 250,
    "history_10x_ratio": 1.2,
    "loaded_vs_idle_p95": 3,
    "updates_lost": 0,
    "worker_rss_mb": 200,
    "js_css_gzip_kb": 60,
    "neighbour_p95_ratio": 3,
    "peak_rss_mb": 1000,
    "move_vs_floor": 12,
    "move_after_5000_ratio": 1.3,
    "map_js_gzip_kb": 35,
    "map_first_view_kb": 500,
}


def figures(measured: Measured) -> dict[str, Any]:
    fan_outs, at_target = measured.fan_outs, measured.loads[0]
    series = (
        measured.times
        | measured.on_the_map.times
        | {f"fanout_{act}": times for act, times in fan_outs.items()}
    )
    for load in measured.loads:
        series[f"fanout_worst_{load.tables}_tables"] = max(load.times.values(), key=p95)
    for name, times in ("alone", measured.beside.alone), ("beside_the_hog", measured.beside.crowded):
        series[f"fanout_worst_{name}"] = max(times.values(), key=p95)
    middle = {name: median(times) for name, times in series.items()}
    found = {f"{name}_vs_floor": middle[name] / middle["floor"] for name in ("award", "table", "forecast")}
    found |= {
        "sheet_vs_floor": max(middle["sheet"], middle["sheet_after_purchase"]) / middle["floor"],
        "fanout_vs_floor": max(map(median, fan_outs.values())) / middle["floor_between_fanouts"],
        "history_10x_ratio": max(
            middle[f"{name}_10x"] / middle[name] for name in ("sheet", "table", "attack")
        ),
        "loaded_vs_idle_p95": p95(series[f"fanout_worst_{TABLES}_tables"]) / max(map(p95, fan_outs.values())),
        "updates_lost": at_target.lost,
        "worker_rss_mb": at_target.rss_mb,
        "js_css_gzip_kb": sum(measured.sizes.values()) / 1000,
        "neighbour_p95_ratio": p95(series["fanout_worst_beside_the_hog"]) / p95(series["fanout_worst_alone"]),
        "peak_rss_mb": measured.beside.peak_rss_mb,
    }
    moves = [middle[name] / middle[f"floor_between_{name}s"] for name in ("move", "move_after_5000")]
    found |= {"move_vs_floor": moves[0], "move_after_5000_ratio": moves[1] / moves[0]}
    found |= measured.on_the_map.in_chromium
    held = max((each.tables for each in takewhile(is_held, measured.loads)), default=0)
    return (
        dict.fromkeys(TARGETS)
        | {key: round(value, 2) for key, value in found.items()}
        | {
            "missed": [key for key, most in TARGETS.items() if round(found.get(key, 0), 2) > most],
            "most_tables_held": held if len(measured.plan.loads) > 1 else None,
            "workers": measured.workers,
            "cores": os.cpu_count(),
            "raw_ms": {name: _summary(times) for name, times in series.items()},
            "hog_seconds": {job: round(seconds, 1) for job, seconds in measured.beside.hog_seconds.items()},
            "raw_bytes": measured.sizes,
        }
    )


def _summary(times: list[float]) -> dict[str, float]:
    return {"median": round(median(times) * 1000, 2), "p95": round(p95(times) * 1000, 2), "count": len(times)}


def as_text(found: dict[str, Any]) -> str:
    lines = [f"{found['workers']} workers on {found['cores']} cores", ""]
    lines.append(f"{'milliseconds':29}{'median':>9}{'p95':>9}{'count':>7}{'floors':>8}")
    for name, raw in found["raw_ms"].items():
        floors = (
            raw["median"]
            / found["raw_ms"]["floor_between_fanouts" if "fanout" in name else "floor"]["median"]
        )
        lines.append(f"{name:29}{raw['median']:9.1f}{raw['p95']:9.1f}{raw['count']:7}{floors:8.1f}")
    lines += ["", f"{'target':29}{'measured':>9}{'at most':>9}"]
    for key, most in TARGETS.items():
        verdict = "needs Chromium" if found[key] is None else "MISSED" if key in found["missed"] else "met"
        lines.append(f"{key:29}{found[key]!s:>9}{most:9}  {verdict}")
    if "drag_fps" in found:
        rates = f"a drag {found['drag_fps']:.0f}, a pan {found['pan_fps']:.0f}"
        lines += ["", f"Frames a second on a map, with the processor slowed four times: {rates}"]
    if held := found["most_tables_held"]:
        lines += ["", f"Most tables held: {held}"]
    return "\n".join(lines)
