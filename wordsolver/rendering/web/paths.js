"use strict";

// Boggle paths. Cells are numbered row by row.

// A solution holds one path for each word, but a word can use a cell that this path avoids. Those
// paths are looked for here, when a cell is chosen, since storing them all would swamp the page.
class Tracer {
  // Only a board of one repeated letter comes near this. It keeps the page from freezing.
  static MOST_STEPS = 20000;

  constructor(rows, cols, { readings, diagonals, wrap }) {
    Object.assign(this, { rows, cols, diagonals, wrap });
    this.readings = readings.map((choices) => choices && choices.map((reading) => [...reading]));
    this.known = new Map();
  }

  neighbours(cell) {
    if (this.known.has(cell)) return this.known.get(cell);
    const { rows, cols } = this;
    const near = new Set();
    for (const down of [-1, 0, 1]) {
      for (const right of [-1, 0, 1]) {
        const row = Math.floor(cell / cols) + down;
        const col = (cell % cols) + right;
        const inside = row >= 0 && row < rows && col >= 0 && col < cols;
        if ((inside || this.wrap) && (this.diagonals || !down || !right)) {
          near.add(((row + rows) % rows) * cols + ((col + cols) % cols));
        }
      }
    }
    this.known.set(cell, near);
    return near;
  }

  // A Map from each cell of a path through `cell`, in order, to the letters that it gives; or null.
  // The path grows from that cell to the end of the word, and then back to its start.
  through(cell, letters) {
    const used = new Map();
    let steps = 0;

    // Tries each reading of `next` that starts, or going backwards ends, at letter `at`.
    const take = (next, at, backwards, rest) => {
      if (used.has(next) || ++steps > Tracer.MOST_STEPS) return false;
      for (const reading of this.readings[next] ?? [[letters[backwards ? at - 1 : at]]]) {
        const from = backwards ? at - reading.length : at;
        if (!reading.every((letter, i) => letters[from + i] === letter)) continue;
        used.set(next, { from, text: reading.join("") });
        if (rest(backwards ? from : from + reading.length)) return true;
        used.delete(next);
      }
      return false;
    };
    const grow = (end, at, backwards, rest) => {
      if (at === (backwards ? 0 : letters.length)) return rest();
      for (const next of this.neighbours(end)) {
        if (take(next, at, backwards, (reached) => grow(next, reached, backwards, rest))) return true;
      }
      return false;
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

// A path as SVG, with numbered steps. A step that wraps leaves by one edge and enters by the other.
function pathMarkup(path, cols, pitch) {
  const points = path.map((cell) => [cell % cols, Math.floor(cell / cols)].map((at) => (at + 0.5) * pitch));
  const step = (gap) => (Math.abs(gap) > pitch ? -Math.sign(gap) * pitch : gap);
  const line = points.slice(1).map((to, i) => {
    const from = points[i];
    const [dx, dy] = to.map((at, axis) => step(at - from[axis]));
    return `M${from}l${dx},${dy}M${to}l${-dx},${-dy}`;
  });
  const stops = points.map(
    ([x, y], i) =>
      `<circle class="stop${i ? "" : " first"}" cx="${x}" cy="${y}" r="10.5"/>` +
      `<text x="${x - 10.5}" y="${y - 8.5}">${i + 1}</text>`,
  );
  return `<path d="${line.join("")}"/>${stops.join("")}`;
}
