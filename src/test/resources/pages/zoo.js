// Stores one of everything, and describes what is stored. It needs stored.js.
/* global done */
async function stock() {
  const cycle = { name: 'loop' };
  cycle.self = cycle;
  const values = [
    { plain: [1, 'two', null, true, { deep: {} }] },
    [undefined, NaN, -0, Infinity, 12n ** 30n, new Date(86_400_123), new Date(NaN), /a.b/giu],
    new Map([[{ k: 1 }, new Set([new Date(5), 'x'])]]),
    [new Uint8Array([0, 255, 7]), new Float64Array([1.5, -2]), new Uint16Array([1, 2, 3, 4]).subarray(1, 3)],
    [new Uint8Array([9, 8]).buffer, new DataView(new Uint8Array([4, 5]).buffer), Object('boxed'), new TypeError('no')],
    [new Blob(['blob'], { type: 'text/x-a' }), new File(['file'], 'a.txt', { lastModified: 5 })],
    await crypto.subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, true, ['sign']),
    cycle,
    JSON.parse('{"__proto__": {"own": 1}, "v": "null", "ref": 1}'),
    'half a pair \ud83d, and \0',
    null,
    undefined,
  ];
  const request = indexedDB.open('zoo "1"', 7);
  request.onupgradeneeded = () => {
    const counted = request.result.createObjectStore('counted', { autoIncrement: true });
    values.forEach((value) => counted.add(value));
    const keyed = request.result.createObjectStore('keyed');
    [new Date(1), new Uint8Array([1]).buffer, ['a', [2]], -Infinity].forEach((key, i) => keyed.add(i, key));
    const people = request.result.createObjectStore('people', { keyPath: ['team', 'info.id'] });
    people.createIndex('tags', 'tags', { multiEntry: true });
    people.createIndex('both', ['team', 'mail'], { unique: true });
    for (let id = 0; id < 300; id++) people.add({ team: 'a', info: { id }, mail: `${id}`, tags: [id % 2, 'all'] });
    request.result.createObjectStore('empty', { keyPath: 'id', autoIncrement: true });
  };
  (await done(request)).close();
  for (const area of [localStorage, sessionStorage]) {
    area.setItem('half \udc00', '\ud83d x');
    area.setItem('', '\0"quoted"');
    area.setItem('length', 'é😀\n');
  }
}

async function show(value, around = []) {
  if (typeof value === 'string') return escape(value);
  if (Object(value) !== value) return `${typeof value}:${Object.is(value, -0) ? '-0' : value}`;
  if (around.includes(value)) return 'cycle';
  let parts = Object.entries(value);
  if (value instanceof Map || value instanceof Set) parts = [...value];
  else if (value instanceof Date || value instanceof RegExp || value instanceof Error) parts = [`${value}`, +value];
  else if (value instanceof ArrayBuffer || value instanceof DataView) parts = [new Uint8Array(value.buffer ?? value)];
  else if (value instanceof Blob) parts = [await value.text(), value.type, value.name, value.lastModified];
  else if (value instanceof CryptoKey) parts = [await crypto.subtle.sign('HMAC', value, new Uint8Array(1))];
  else if (Array.isArray(value)) parts = value;
  return `${value.constructor.name}(${await Promise.all(parts.map((part) => show(part, [...around, value])))})`;
}

async function census() {
  const database = await done(indexedDB.open('zoo "1"'));
  const found = [database.version];
  for (const name of database.objectStoreNames) {
    const store = database.transaction(name).objectStore(name);
    const indexes = [...store.indexNames].map((each) => store.index(each));
    const content = [
      store.count(),
      store.getAllKeys(null, 20),
      store.getAll(null, 20),
      ...indexes.map((i) => i.count()),
    ];
    const shapes = indexes.map(({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry }));
    const [count, keys, values, ...counts] = await Promise.all(content.map(done));
    const shown = name === 'people' ? 2 : 20;
    found.push([name, store.keyPath, store.autoIncrement, shapes, count, counts]);
    found.push(keys.slice(0, shown), values.slice(0, shown));
  }
  database.close();
  const items = (area) =>
    Array.from({ length: area.length }, (_, i) => [area.key(i), area.getItem(area.key(i))]).sort();
  return show([found, items(localStorage), items(sessionStorage)]);
}

Object.assign(globalThis, { stock, census });
