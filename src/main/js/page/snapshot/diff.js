// Compares two readings of a page.

/**
 * @typedef {import('./writer.js').Line} Line
 * @typedef {[sign: '+' | '-' | '~' | ' ', line: Line]} Change New, gone, changed or moved, or only context.
 */

/** @param {Line} a @param {Line} b */
const isSame = (a, b) => a === b || (a.number === b.number && a.head === b.head && a.state === b.state);

/** The values that are not part of a longest rising run: the fewest that must have moved. @param {number[]} values */
function outOfOrder(values) {
  /** @type {number[]} */
  const ends = [];
  const previous = values.map((value, i) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[ends[middle]] < value) low = middle + 1;
      else high = middle;
    }
    ends[low] = i;
    return low > 0 ? ends[low - 1] : -1;
  });
  const moved = new Set(values);
  for (let i = ends.at(-1) ?? -1; i >= 0; i = previous[i]) moved.delete(values[i]);
  return moved;
}

/** @param {Line[]} before @param {Line[]} after @returns {Change[]} */
export function diff(before, after) {
  let [start, endBefore, endAfter] = [0, before.length, after.length];
  while (start < endBefore && start < endAfter && isSame(before[start], after[start])) start++;
  while (endBefore > start && endAfter > start && isSame(before[endBefore - 1], after[endAfter - 1]))
    [endBefore, endAfter] = [endBefore - 1, endAfter - 1];

  /** @type {Map<number | string, number[]>} */
  const places = new Map();
  for (let i = endBefore - 1; i >= start; i--) {
    const key = before[i].number || before[i].head;
    const known = places.get(key);
    if (known) known.push(i);
    else places.set(key, [i]);
  }
  const unique = new Set([...places.values()].filter((known) => known.length === 1).flat());
  const origins = after.slice(start, endAfter).map((line) => places.get(line.number || line.head)?.pop() ?? -1);
  const moved = outOfOrder(origins.filter((origin) => unique.has(origin)));

  /** @type {Change[]} */
  const changes = [];
  let lastShown = -1;
  origins.forEach((origin, offset) => {
    const at = start + offset;
    if (origin >= 0 && !moved.has(origin) && isSame(before[origin], after[at])) return;
    // A cell or a "Delete" means little without the start of its row.
    let opening = at;
    while (opening > 0 && after[opening].joined) opening--;
    if (opening < at && opening > lastShown && after[opening].lead.includes('-')) changes.push([' ', after[opening]]);
    changes.push([origin < 0 ? '+' : '~', after[at]]);
    lastShown = at;
  });

  // A control that was rendered afresh is news for its new ref, not for the loss of the old one.
  const added = new Set(changes.filter(([sign]) => sign === '+').map(([, line]) => line.head));
  const gone = [...places.values()]
    .flat()
    .sort((a, b) => a - b)
    .map((i) => before[i]);
  for (const line of gone) if (!line.behind && !added.has(line.head)) changes.push(['-', line]);
  return changes;
}
