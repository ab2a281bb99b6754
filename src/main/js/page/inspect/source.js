// Fetches the text that a site offers to programs, from the document's own origin and with its cookies.

/** @param {Response} response @param {number} most */
async function textWithin(response, most) {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let [text, bytes] = ['', 0];
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    bytes += part.value.length;
    if (bytes > most) return void reader?.cancel();
    text += decoder.decode(part.value, { stream: true });
  }
  return text + decoder.decode();
}

/** @param {{ path: string, most: number, ms: number }} request `path` is relative to the document's address */
export async function fetchSource({ path, most, ms }) {
  try {
    const response = await fetch(new URL(path, location.href).href, {
      mode: 'same-origin',
      headers: { Accept: 'text/markdown, text/plain;q=0.9, */*;q=0.1' },
      signal: AbortSignal.timeout(ms),
    });
    const type = (response.headers.get('Content-Type') ?? '').split(';')[0].trim().toLowerCase();
    const wanted = response.ok && type !== 'text/html';
    const text = wanted ? await textWithin(response, most) : '';
    return { url: response.url, status: response.status, type, text, tooLarge: text === undefined };
  } catch (error) {
    return { failed: `${error}` };
  }
}
