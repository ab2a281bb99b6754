import { el, h, tag, useId } from '../lib/preact.js';

/**
 * A labelled control, whose value its form reads by `name`.
 *
 * @param {string} label
 * @param {string} name
 * @param {{hint?: string, options?: string[], lines?: number, [attribute: string]: unknown}} [attributes]
 */
export function field(label, name, attributes = {}) {
  return h(Field, { key: name, label, attributes: { name, ...attributes } });
}

/** @param {{label: string, attributes: NonNullable<Parameters<typeof field>[2]>}} props */
function Field({ label, attributes: { hint, options, lines, ...given } }) {
  const id = useId();
  const common = { id, 'aria-describedby': hint && `${id}-hint`, autocomplete: 'off', spellcheck: false, ...given };
  const control = options
    ? el(
        'select',
        { ...common, defaultValue: undefined },
        options.map((value) => el('option', { value, defaultSelected: value === given.defaultValue }, value)),
      )
    : el(lines ? 'textarea' : 'input', { rows: lines, ...common });
  return tag(
    'div.field',
    el('label', { for: id }, label),
    control,
    hint && el('p.quiet.small', { id: `${id}-hint` }, hint),
  );
}

/**
 * The handler of a form, which gets its fields by name.
 *
 * @param {(values: Record<string, string>) => unknown} take
 */
export function submitted(take) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    take(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)])));
  };
}

/** @param {Event} event */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget).value;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} change
 */
export function searchBox(label, value, change) {
  const onInput = (/** @type {Event} */ event) => change(valueOf(event));
  return el('input', { type: 'search', 'aria-label': label, placeholder: label, value, onInput });
}

/**
 * A row of buttons, of which one is pressed.
 *
 * @param {string} label
 * @param {Record<string, string>} titles by value
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function choices(label, titles, chosen, choose) {
  const buttons = Object.entries(titles).map(([value, title]) =>
    el('button', { type: 'button', 'aria-pressed': String(value === chosen), onClick: () => choose(value) }, title),
  );
  return el('div.choices', { role: 'group', 'aria-label': label }, buttons);
}
