/**
 * Memoises an index over a document or shadow root, so that asking about every element of a page
 * costs one pass. An index is dropped when the tree changes, and at the latest when the running
 * call ends, so no observer is left to slow the page down.
 *
 * @template T
 * @param {string[]} attributes Those that the index depends on, besides the tree's shape.
 * @param {(root: Document | ShadowRoot) => T} build
 * @returns {(root: Document | ShadowRoot) => T}
 */
export function cachedPerTree(attributes, build) {
  /** @type {Map<Node, { index: T, observer: MutationObserver }>} */
  const entries = new Map();

  function forgetAll() {
    for (const { observer } of entries.values()) observer.disconnect();
    entries.clear();
  }

  return (root) => {
    let entry = entries.get(root);
    if (!entry) {
      if (entries.size === 0) queueMicrotask(forgetAll);
      entry = { index: build(root), observer: new MutationObserver(forgetAll) };
      entry.observer.observe(root, { subtree: true, childList: true, attributeFilter: attributes });
      entries.set(root, entry);
    } else if (entry.observer.takeRecords().length > 0) {
      entry.index = build(root);
    }
    return entry.index;
  };
}
