// Shows the isolated world what it cannot see for itself: who listens for clicks, and shadow roots.
import { apply, signal, wrap } from './natives.js';

const CLICKS = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'contextmenu'];

/** @type {Set<WeakRef<Element>>} */
const unreported = new Set();

/** @param {Comment} carrier */
export function trackListenersAndRoots(carrier) {
  const [NativeElement, NativeWeakRef] = [Element, WeakRef];
  const { appendChild, removeChild } = Node.prototype;
  const clicks = new Set(CLICKS);
  const known = new WeakSet();
  const note = (/** @type {unknown} */ target) => {
    if (!(target instanceof NativeElement) || known.has(target) || target.localName === 'button') return;
    known.add(target);
    unreported.add(new NativeWeakRef(target));
  };

  wrap(EventTarget.prototype, 'addEventListener', (original, self, args) => {
    if (clicks.has(args[0])) note(self);
    return apply(original, self, args);
  });
  for (const type of CLICKS) {
    for (const { prototype } of [HTMLElement, SVGElement]) {
      wrap(prototype, `on${type}`, (original, self, args) => {
        if (args[0]) note(self);
        return apply(original, self, args);
      });
    }
  }
  // These can make closed roots, which only the driver can find.
  /** @type {[object, string][]} */
  const parsers = [
    [Element.prototype, 'setHTMLUnsafe'],
    [ShadowRoot.prototype, 'setHTMLUnsafe'],
    [Document, 'parseHTMLUnsafe'],
  ];
  for (const [owner, name] of parsers) {
    wrap(owner, name, (original, self, args) => {
      if (/closed/i.test(args[0])) signal(carrier, 'bridle-parsed');
      return apply(original, self, args);
    });
  }
  // The root is new, so nothing of the page's can notice the carrier's visit.
  wrap(Element.prototype, 'attachShadow', (original, self, args) => {
    const root = apply(original, self, args);
    apply(appendChild, root, [carrier]);
    signal(carrier, 'bridle-root');
    apply(removeChild, root, [carrier]);
    return root;
  });
}

/** Points at each new listening element with an event. @param {Comment} carrier */
export function reportListeners(carrier) {
  unreported.forEach((reference) => {
    const element = reference.deref();
    if (element && !element.isConnected) return;
    unreported.delete(reference);
    if (!element) return;
    signal(element, 'bridle-point');
    signal(carrier, 'bridle-listener');
  });
}
