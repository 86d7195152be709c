// @ts-nocheck
// Boggle paths. Cells are numbered row by row.

// A solution holds one path for each word, but a word can use a cell that this path avoids. Those
// paths are looked for here, when a cell is chosen, since storing them all would swamp the page.
export class Tracer {
  // Only a board of one repeated letter comes near this. It keeps the page from freezing.
  static MAX_STEPS = 20000;

  // A face of null is a wildcard's.
  constructor({ cells, tiles, steps }) {
    const spelled = tiles.map((tile) => ({ ...tile, faces: tile.faces.map((face) => face && [...face]) }));
    this.tiles = cells.map(([tile]) => spelled[tile]);
    this.steps = cells.map(([, lie]) => steps[lie]);
  }

  isWild(cell) {
    return this.tiles[cell].faces.includes(null);
  }

  // A Map from each cell of a path through `cell`, in order, to the letters that it gives; or null.
  // The path grows from that cell to the end of the word, and then back to its start.
  through(cell, letters) {
    const used = new Map();
    let tries = 0;

    // Tries each face of `next` that starts, or going backwards ends, at letter `at`.
    const take = (next, at, backwards, rest) => {
      if (used.has(next) || ++tries > Tracer.MAX_STEPS) return false;
      const { faces, starts, ends } = this.tiles[next];
      for (const face of faces) {
        const given = face ?? [letters[backwards ? at - 1 : at]];
        const from = backwards ? at - given.length : at;
        if ((starts && from > 0) || (ends && from + given.length < letters.length)) continue;
        if (!given.every((letter, i) => letters[from + i] === letter)) continue;
        used.set(next, { from, text: given.join("") });
        if (rest(backwards ? from : from + given.length)) return true;
        used.delete(next);
      }
      return false;
    };
    const grow = (end, at, backwards, rest) => {
      if (at === (backwards ? 0 : letters.length)) return rest();
      return this.steps[end].some((step) =>
        take(end + step, at, backwards, (reached) => grow(end + step, reached, backwards, rest)),
      );
    };

    for (let start = 0; start < letters.length; start++) {
      const finish = () => grow(cell, start, true, () => true);
      if (take(cell, start, false, (reached) => grow(cell, reached, false, finish))) {
        return new Map([...used].sort((a, b) => a[1].from - b[1].from).map(([at, { text }]) => [at, text]));
      }
    }
    return null;
  }
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  element.textContent = text;
  return element;
}

// A path through these points, with numbered steps and the letter that each swap puts in.
// A step that wraps leaves by one edge and enters by the other.
export function drawPath(points, swaps, pitch) {
  const step = (gap) => (Math.abs(gap) > pitch ? -Math.sign(gap) * pitch : gap);
  const line = points.slice(1).map((to, i) => {
    const [dx, dy] = to.map((at, axis) => step(at - points[i][axis]));
    return `M${points[i]}l${dx},${dy}M${to}l${-dx},${-dy}`;
  });
  const stops = points.flatMap(([x, y], i) => [
    svgElement("circle", { class: i ? "stop" : "stop first", cx: x, cy: y, r: 10.5 }),
    swaps[i]
      ? svgElement("text", { class: "swap", x: x - 10, y: y - 7 }, `${i + 1}:${swaps[i].toUpperCase()}`)
      : svgElement("text", { x: x - 10.5, y: y - 8.5 }, i + 1),
  ]);
  return [svgElement("path", { class: "trail", d: line.join("") }), ...stops];
}
