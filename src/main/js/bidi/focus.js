// Firefox has one focus for all its windows. When it goes to another workspace's tab and comes
// back, a page must not notice, or its menus would close and its fields be validated. Only the top
// document can tell this from the focus moving within its own tab.

const TYPED =
  'textarea, input:not([type=checkbox], [type=radio], [type=file], [type=range], [type=color], [type=date], [type=time])';

/** While the tab is without the focus: what the page believes to have it. @type {{ holder?: Element } | undefined} */
let away;
/** A field whose `change` was held back, and is due when it really loses the focus. @type {Element | undefined} */
let changed;

function activeElement() {
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active && active !== document.body ? active : undefined;
}

/** When the whole tab loses the focus, its active element stays. @param {Event} event */
function isTabLeaving({ target }) {
  return !document.hasFocus() && (target === document.activeElement || !(target instanceof Element));
}

function payChange() {
  const field = changed;
  changed = undefined;
  field?.dispatchEvent(new Event('change', { bubbles: true }));
}

/** @param {Event} event */
function onChange(event) {
  if (!event.isTrusted || !(event.target instanceof Element)) return;
  if (event.target.matches(TYPED) && isTabLeaving(event)) {
    changed = event.target;
    event.stopImmediatePropagation();
  } else if (event.target === changed) {
    changed = undefined;
  }
}

/** @param {Event} event */
function onLeave(event) {
  if (!event.isTrusted) return;
  if (!isTabLeaving(event)) return payChange();
  away ??= { holder: activeElement() };
  event.stopImmediatePropagation();
}

/** The document hears first, then the window, then the active element. @param {Event} event */
function onReturn(event) {
  if (!event.isTrusted || !away) return;
  const { holder } = away;
  if (holder && holder !== activeElement()) {
    // The focus moved while the tab was without it, and so in silence.
    away.holder = undefined;
    payChange();
    holder.dispatchEvent(new FocusEvent('blur', { composed: true }));
    holder.dispatchEvent(new FocusEvent('focusout', { bubbles: true, composed: true }));
  }
  const isElement = event.target instanceof Element;
  if (!isElement || away.holder) event.stopImmediatePropagation();
  const isLast = away.holder && !away.holder.matches('iframe') ? event.type === 'focusin' : event.target !== document;
  if (isLast) away = undefined;
}

export function installFocus() {
  if (window !== top) return;
  addEventListener('change', onChange, true);
  for (const type of ['blur', 'focusout']) addEventListener(type, onLeave, true);
  for (const type of ['focus', 'focusin']) addEventListener(type, onReturn, true);
}
