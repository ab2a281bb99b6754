// Lets a test page store one value in a database, and say what it has stored anywhere.
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function put(value, name = 'app') {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore('all');
  const database = await done(request);
  const transaction = database.transaction('all', 'readwrite');
  transaction.objectStore('all').put(value, 'it');
  await done(transaction);
  database.close();
}

async function get(name = 'app') {
  if (!(await indexedDB.databases()).some((each) => each.name === name)) return undefined;
  const database = await done(indexedDB.open(name));
  const value = await done(database.transaction('all').objectStore('all').get('it'));
  database.close();
  return value;
}

async function stored() {
  const items = [localStorage, sessionStorage].flatMap((area) => Object.entries(area).sort());
  const cookies = document.cookie;
  return [...items.map((item) => item.join('=')), await get(), cookies].filter(Boolean).join(' ');
}

Object.assign(globalThis, { put, stored });
