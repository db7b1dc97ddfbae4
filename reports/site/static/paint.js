/* global Page, Grid */
/* exported Paint */
"use strict";

/** SVG elements for the live boards. One unit is one cell, and the style sheet gives the colours. */
const Paint = (() => {
  const START_CORNERS = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  const path = (className, d) => Page.svg("path", { class: className, d });
  const centre = ([x, y]) => `${x + 0.5} ${y + 0.5}`;

  /** An edge is a cell and one of its sides. The walk goes clockwise, with the cells on its right. */
  function nextEdge(has, [x, y, side]) {
    const [dx, dy] = Grid.EDGE_STEPS[side];
    if (!has(x + dx, y + dy)) return [x, y, (side + 1) % 4];
    if (has(x + dx + dy, y + dy - dx)) return [x + dx + dy, y + dy - dx, (side + 3) % 4];
    return [x + dx, y + dy, side];
  }

  /** Where an edge begins, moved inwards from the turn that led to it. */
  function corner([x, y, side], sideBefore, inset) {
    const [[dx, dy], [du, dv]] = [Grid.EDGE_STEPS[sideBefore], Grid.EDGE_STEPS[side]];
    const [cornerX, cornerY] = START_CORNERS[side];
    return `${x + cornerX - inset * (dy + dv)} ${y + cornerY + inset * (dx + du)}`;
  }

  function outline(cells, inset) {
    const inside = Grid.keys(cells);
    const has = (x, y) => inside.has(Grid.key([x, y]));
    const edges = cells.flatMap(([x, y]) =>
      Grid.EDGE_STEPS.flatMap(([dx, dy], side) => (has(x + dy, y - dx) ? [] : [[x, y, side]])),
    );
    const unwalked = new Set(edges.map(String));
    const loops = [];
    for (let edge of edges) {
      const corners = [];
      while (unwalked.delete(String(edge))) {
        const [, , side] = edge;
        edge = nextEdge(has, edge);
        if (edge[2] !== side) corners.push(corner(edge, side, inset));
      }
      if (corners.length) loops.push(`M${corners.join(" ")}Z`);
    }
    return loops.join("");
  }

  const area = (className, cells, inset = 0.06) => path(className, outline(cells, inset));
  const squares = (className, cells) => path(className, cells.map(([x, y]) => `M${x} ${y}h1v1h-1Z`).join(""));
  const dots = (className, cells) => path(className, cells.map((cell) => `M${centre(cell)}h0`).join(""));
  const bands = (className, rows) =>
    path(className, rows.map((row) => `M${centre(row[0])} ${centre(row.at(-1))}`).join(""));

  function label(cell, text, size) {
    return Page.svg("text", { transform: `translate(${centre(cell)}) scale(${size / 100})` }, text);
  }

  /** The name goes as near the middle as it can. It avoids the `marked` cells, or else leaves their corners. */
  function piece(className, cells, name, marked = []) {
    const clear = Grid.without(Grid.inmostFirst(cells), marked);
    const size = Math.min(clear.length ? 0.56 : 0.4, 0.95 / name?.length);
    const cell = clear[0] ?? Grid.shifted(Grid.inmostFirst(cells), [0, 0.1])[0];
    return Page.svg("g", { class: className }, area("body", cells), name ? [label(cell, name, size)] : []);
  }

  /** A shape in the middle of a square picture of its own. */
  function thumbnail(cells, side) {
    const { left, top, width, height } = Grid.box(cells);
    const viewBox = [left - (side - width) / 2, top - (side - height) / 2, side, side].join(" ");
    return Page.svg("svg", { class: "picture", viewBox, "aria-hidden": true }, piece("", cells));
  }

  function discs(className, radius, cells) {
    const disc = ([x, y]) => Page.svg("circle", { cx: x + 0.5, cy: y + 0.5, r: radius });
    return Page.svg("g", { class: className }, cells.map(disc));
  }

  /** Numbers on or beside the board, from [cell, number] pairs. */
  function figures(className, size, numbered) {
    return Page.svg(
      "g",
      { class: className },
      numbered.map(([cell, number]) => label(cell, `${number}`, Math.min(size, 1.3 / `${number}`.length))),
    );
  }

  /** A disc with its number, or without one a cross. */
  function stone(className, cell, number) {
    const disc = Page.svg("circle", { class: "body", cx: cell[0] + 0.5, cy: cell[1] + 0.5, r: 0.41 });
    const face = number
      ? label(cell, String(number), Math.min(0.42, 1.05 / String(number).length))
      : path("cross", `M${centre(cell)}m-.15 -.15l.3 .3m0 -.3l-.3 .3`);
    return Page.svg("g", { class: className }, disc, face);
  }

  function paper({ left, top, width, height }) {
    const down = Array.from({ length: width + 1 }, (_, i) => `M${left + i} ${top}v${height}`);
    const across = Array.from({ length: height + 1 }, (_, i) => `M${left} ${top + i}h${width}`);
    return path("lines", [...down, ...across].join(""));
  }

  return { area, squares, dots, discs, bands, piece, thumbnail, figures, stone, paper };
})();
