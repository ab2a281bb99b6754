// Asks for one frame at a time, so a slow line or a slow device misses frames and never lags behind.

/**
 * @typedef {object} Scene
 * @property {boolean} open
 * @property {string} [tab]
 * @property {string} [url]
 * @property {boolean} [loading]
 * @property {boolean} [recording]
 * @property {{id: string, url: string}[]} [tabs]
 * @property {{type: string, message: string, suggestion: string}} [dialog]
 * @property {{reason: string, until: number}} [handoff]
 * @property {string} scene tells it from the next
 * @property {number} [picture] the tag of the picture that came with it
 */

/** @typedef {{status: number, message: string}} Trouble */

const RETRY_MS = 1500;

/** The status is 0 if the server was not reached. @param {Response | undefined} response @returns {Promise<Trouble>} */
export async function troubleOf(response) {
  const body = await response?.json().catch(() => undefined);
  return { status: response?.status ?? 0, message: String(body?.error ?? 'The server cannot be reached.') };
}

/** Whether asking again is of no use. @param {Trouble} trouble */
export const isFinal = ({ status }) => status >= 400 && status < 500;

/** @param {AbortSignal} signal */
function untilVisible(signal) {
  return new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true, signal }));
}

/**
 * Runs until the signal aborts or the link is refused. A hidden page asks for nothing.
 * @param {string} link with its query
 * @param {{scene(scene: Scene): void, picture(picture: ImageBitmap): void, trouble(trouble?: Trouble): void}} on
 * @param {AbortSignal} signal
 */
export async function followFrames(link, on, signal) {
  let seen = { picture: 0, scene: '' };
  while (!signal.aborted) {
    if (document.hidden) {
      await untilVisible(signal);
      continue;
    }
    const response = await fetch(`${link}&picture=${seen.picture}&scene=${seen.scene}`, { signal }).catch(
      () => undefined,
    );
    const frame = response?.ok ? await read(response).catch(() => undefined) : undefined;
    if (signal.aborted) return;
    if (!frame) {
      const trouble = await troubleOf(response);
      on.trouble(trouble);
      if (isFinal(trouble)) return;
      seen = { picture: 0, scene: '' };
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    const { scene, picture } = frame;
    if (!seen.scene) on.trouble(undefined);
    if (scene.scene !== seen.scene) on.scene(scene);
    if (picture) on.picture(picture);
    picture?.close();
    seen = { picture: scene.picture ?? (scene.open ? seen.picture : 0), scene: scene.scene };
  }
}

/** A line of JSON, and then a JPEG if the picture is new. @param {Response} response */
async function read(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const end = bytes.indexOf(10);
  const scene = /** @type {Scene} */ (JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))));
  const jpeg = bytes.subarray(end + 1);
  return {
    scene,
    picture: jpeg.length ? await createImageBitmap(new Blob([jpeg], { type: 'image/jpeg' })) : undefined,
  };
}
