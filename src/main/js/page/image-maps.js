// Some browsers say that a point of an image map is on the image, though a click there goes to an area.

/** @param {HTMLAreaElement} area @param {number} x @param {number} y */
function holds(area, x, y) {
  const shape = area.shape.toLowerCase();
  const numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  const [a, b, c, d] = numbers;
  if (shape === 'default') return true;
  if (shape.startsWith('circ')) return Math.hypot(x - a, y - b) <= c;
  if (!shape.startsWith('poly')) return (x - a) * (x - c) <= 0 && (y - b) * (y - d) <= 0;
  // A ray from inside crosses an odd number of sides.
  let inside = false;
  const end = numbers.length - (numbers.length % 2);
  for (let i = 0, j = end - 2; i < end; j = i, i += 2) {
    const [x1, y1, x2, y2] = [numbers[i], numbers[i + 1], numbers[j], numbers[j + 1]];
    if (y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) inside = !inside;
  }
  return inside;
}

/** The area of an image's map at a point of the viewport. @param {HTMLImageElement} image @param {number} x @param {number} y */
export function areaAt(image, x, y) {
  const tree = /** @type {Document | ShadowRoot} */ (image.getRootNode());
  const name = CSS.escape(image.useMap.slice(1));
  const areas = tree.querySelector(`map[name="${name}"], map[id="${name}"]`)?.querySelectorAll('area') ?? [];
  const box = image.getBoundingClientRect();
  return [...areas].find((area) => holds(area, x - box.x - image.clientLeft, y - box.y - image.clientTop));
}
