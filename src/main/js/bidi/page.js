// The page script, as a driver may use it.

/**
 * @typedef {object} PageScript
 * @property {(method: string, args: object) => Promise<string>} call
 * @property {(number: number) => Element | undefined} element
 * @property {(root: ShadowRoot) => void} adopt
 */

/** @returns {PageScript} */
export const pageScript = () => /** @type {any} */ (globalThis).bridle;
