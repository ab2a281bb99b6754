// The keys of a US keyboard, as events identify them.

const UNSHIFTED = "`1234567890-=[]\\;',./";
const SHIFTED = '~!@#$%^&*()_+{}|:"<>?';
/** @type {Record<string, [string, number]>} */
const SIGNS = {
  ' ': ['Space', 32],
  '`': ['Backquote', 192],
  '-': ['Minus', 173],
  '=': ['Equal', 61],
  '[': ['BracketLeft', 219],
  ']': ['BracketRight', 221],
  '\\': ['Backslash', 220],
  ';': ['Semicolon', 59],
  "'": ['Quote', 222],
  ',': ['Comma', 188],
  '.': ['Period', 190],
  '/': ['Slash', 191],
};
/** @type {Record<string, number>} */
const NAMED = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ContextMenu: 93,
  Meta: 224,
};

/** What the key gives while Shift is held. @param {string} key */
export function shifted(key) {
  return key.length === 1 ? (SHIFTED[UNSHIFTED.indexOf(key)] ?? key.toUpperCase()) : key;
}

/** @param {string} key @returns {{ code: string, keyCode: number, shiftKey: boolean }} */
export function identify(key) {
  if (key.length > 1) {
    const code = /^(Shift|Control|Alt|Meta)$/.test(key) ? `${key}Left` : key;
    return { code, keyCode: NAMED[key] ?? (111 + Number(key.slice(1)) || 0), shiftKey: false };
  }
  const plain = UNSHIFTED[SHIFTED.indexOf(key)] ?? key.toLowerCase();
  const upper = plain.toUpperCase();
  const kind = /[a-z]/.test(plain) ? 'Key' : /\d/.test(plain) ? 'Digit' : '';
  const [code, keyCode] = kind ? [kind + upper, upper.charCodeAt(0)] : (SIGNS[plain] ?? ['', 0]);
  return { code, keyCode, shiftKey: !!code && plain !== key };
}
