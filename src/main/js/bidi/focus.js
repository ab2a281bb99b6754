// Firefox has one focus for all its windows. When it goes to another workspace's tab and comes
// back, a page must not notice, or its menus would close and its fields be validated.

/** What the page believes to have the focus. @type {EventTarget | undefined} */
let believed;
let away = false;

/** @param {Event} event */
function onLeave(event) {
  if (!event.isTrusted) return;
  // When the whole tab loses the focus, its active element stays.
  const stays = event.target === document.activeElement || !(event.target instanceof Element);
  if (!stays || document.hasFocus()) return;
  away = true;
  believed = document.activeElement ?? undefined;
  event.stopImmediatePropagation();
}

/** @param {Event} event */
function onReturn(event) {
  if (!event.isTrusted || !away) return;
  const isElement = event.target instanceof Element;
  if (!isElement || event.target === believed) event.stopImmediatePropagation();
  if (isElement && (event.type === 'focusin' || event.target !== believed)) away = false;
}

export function installFocus() {
  if (window !== top) return;
  for (const type of ['blur', 'focusout']) addEventListener(type, onLeave, true);
  for (const type of ['focus', 'focusin']) addEventListener(type, onReturn, true);
}
