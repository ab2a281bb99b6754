// Keys, pasting and a phone's keyboard, all caught in a text area that nobody sees.

/** @typedef {(gesture: import('./outbox.js').Gesture) => void} Send */

const NAMED = /^(Enter|Tab|Backspace|Delete|Escape|Home|End|Page(Up|Down)|Arrow(Left|Right|Up|Down))$/;

/** A phone reports no Backspace in an empty field. */
const FILLER = '\u200b\u200b';

/** The browser's machine may use another key for shortcuts. @param {KeyboardEvent | MouseEvent} event */
export function modifiersOf(event) {
  const held = { ControlOrMeta: event.ctrlKey || event.metaKey, Alt: event.altKey, Shift: event.shiftKey };
  return Object.entries(held).flatMap(([name, down]) => (down ? [name] : []));
}

/** @param {HTMLTextAreaElement} sink @param {Send} send @param {AbortSignal} signal */
export function catchKeys(sink, send, signal) {
  let before = FILLER;
  let escaped = false;
  const reset = () => {
    sink.value = before = FILLER;
  };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.isComposing || event.key === 'Shift') return;
    // Escape and then Tab is the way out for whoever has no mouse.
    const leaves = escaped && event.key === 'Tab';
    escaped = event.key === 'Escape';
    const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey && /^[^vV]$/.test(event.key);
    if (!leaves && (NAMED.test(event.key) || shortcut)) {
      event.preventDefault();
      send({ type: 'key', key: event.key, modifiers: modifiersOf(event) });
      reset();
    }
  }

  /** Characters come this way, as do corrections and whatever an input method makes. @param {Event} event */
  function onInput(event) {
    const [was, now] = [[...before], [...sink.value]];
    let same = 0;
    while (same < was.length && was[same] === now[same]) same++;
    was.slice(same).forEach(() => send({ type: 'key', key: 'Backspace' }));
    const text = now.slice(same).join('').replaceAll(FILLER[0], '');
    if (text) send(text === '\n' ? { type: 'key', key: 'Enter' } : { type: 'text', text });
    before = sink.value;
    if (!(event instanceof InputEvent && event.isComposing)) reset();
  }

  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    event.preventDefault();
    send({ type: 'text', text: event.clipboardData?.getData('text/plain') ?? '' });
  }

  reset();
  sink.addEventListener('keydown', onKey, { signal });
  sink.addEventListener('input', onInput, { signal });
  sink.addEventListener('paste', onPaste, { signal });
  for (const type of ['compositionend', 'focus']) sink.addEventListener(type, reset, { signal });
}
