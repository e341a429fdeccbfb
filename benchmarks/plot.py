"""Draws the CSV file of an experiment's Figure: plot.py DATA.csv PICTURE.png, or --check that Matplotlib is there."""

import csv
import sys
from collections import defaultdict
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#555555", "#009e73", "#0072b2", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9"]


def draw(records: list[dict[str, str]]) -> Figure:
    def distinct(*keys: str) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(tuple(record[key] for key in keys) for record in records))

    rows, columns = distinct("ylabel", "yscale"), distinct("title", "xlabel", "xscale")
    colours = {series: COLOURS[k % len(COLOURS)] for k, (series,) in enumerate(distinct("series"))}
    figure = Figure(figsize=(max(6, 2.7 * len(columns)), 2.4 * len(rows) + 0.8))
    panels = figure.subplots(len(rows), len(columns), sharex="col", sharey="row", squeeze=False)
    for row, (ylabel, yscale) in zip(panels, rows):
        row[0].set(ylabel=ylabel, yscale=yscale.lower())
    for column, (title, xlabel, xscale) in zip(panels.T, columns):
        column[0].set_title(title)
        column[-1].set(xlabel=xlabel, xscale=xscale.lower())
    for panel in panels.flat:
        panel.grid(color="#e5e5e5")

    curves = defaultdict(list)
    for r in records:
        panel = panels[rows.index((r["ylabel"], r["yscale"])), columns.index((r["title"], r["xlabel"], r["xscale"]))]
        curves[panel, r["series"], r["kind"], r["line"]].append((float(r["x"]), float(r["y"])))
    for (panel, series, _, line), points in curves.items():
        panel.plot(*zip(*points), color=colours[series], linestyle=line.lower(), linewidth=1.2)

    legend = [Line2D([], [], color=colour, label=series) for series, colour in colours.items()]
    legend += [Line2D([], [], color="black", linestyle=line.lower(), label=kind) for kind, line in distinct("kind", "line") if kind]
    figure.legend(handles=legend, loc="lower center", ncol=min(len(legend), 6), frameon=False, fontsize=9)
    figure.tight_layout(rect=(0, 0.4 / figure.get_figheight(), 1, 1))
    return figure


if sys.argv[1] != "--check":
    picture = Path(sys.argv[2])
    picture.parent.mkdir(exist_ok=True)
    with open(sys.argv[1], newline="", encoding="utf-8") as data:
        draw(list(csv.DictReader(data))).savefig(picture, dpi=100)
    # A palette makes the file a third of the size.
    Image.open(picture).convert("RGB").quantize(128, Image.FASTOCTREE).save(picture, optimize=True)
