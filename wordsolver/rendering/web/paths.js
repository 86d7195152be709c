// Drawing a path in SVG.

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, `${value}`);
  element.textContent = text;
  return element;
}

/**
 * A path with numbered steps. A step that wraps leaves by one edge and enters by the other.
 * @param {number[][]} points The `[x, y]` of each cell.
 * @param {number} pitch The distance from one cell to the next.
 */
export function drawPath(points, pitch) {
  const step = (/** @type {number} */ gap) => (Math.abs(gap) > pitch ? -Math.sign(gap) * pitch : gap);
  const line = points.slice(1).map((to, i) => {
    const [dx, dy] = to.map((at, axis) => step(at - points[i][axis]));
    return `M${points[i]}l${dx},${dy}M${to}l${-dx},${-dy}`;
  });
  const stops = points.flatMap(([x, y], i) => [
    svgElement("circle", { class: i ? "stop" : "stop first", cx: x, cy: y, r: 10.5 }),
    svgElement("text", { x: x - 10.5, y: y - 8.5 }, `${i + 1}`),
  ]);
  return [svgElement("path", { class: "trail", d: line.join("") }), ...stops];
}
