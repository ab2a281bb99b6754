// Tells the isolated world when the page may have changed what it stores. It reads nothing itself.
import { apply, listen, signal, soon, wrap } from './natives.js';

/** @param {object | undefined} owner @param {string} name @param {'get' | 'value'} part @param {ProxyHandler<any>} traps */
function trap(owner, name, part, traps) {
  const property = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!property?.[part]) return undefined;
  const proxy = new Proxy(property[part], traps);
  Object.defineProperty(owner, name, { ...property, [part]: proxy });
  return proxy;
}

/** @param {Comment} carrier */
export function trackStorage(carrier) {
  const construct = Reflect.construct;
  const nameOf = /** @type {Function} */ (Object.getOwnPropertyDescriptor(IDBDatabase.prototype, 'name')?.get);
  /** Signals once the running script is done, and then does what was asked. @param {string} type */
  const noting = (type) => {
    let queued = false;
    const send = () => {
      queued = false;
      signal(carrier, type);
    };
    return (/** @type {Function} */ original, /** @type {any} */ self, /** @type {any[]} */ args) => {
      if (!queued) soon(send);
      queued = true;
      return apply(original, self, args);
    };
  };
  const written = (/** @type {unknown} */ name) => {
    carrier.data = `${name}`;
    signal(carrier, 'bridle-database');
  };

  // `localStorage.name = value` calls no method, so a mere mention counts.
  const touched = noting('bridle-storage');
  for (const name of ['localStorage', 'sessionStorage']) trap(window, name, 'get', { apply: touched });
  for (const name of ['setItem', 'removeItem', 'clear']) wrap(Storage.prototype, name, touched);

  const baked = noting('bridle-cookie');
  wrap(Document.prototype, 'cookie', baked);
  for (const name of ['set', 'delete']) wrap(globalThis.CookieStore?.prototype, name, baked);

  wrap(IDBDatabase.prototype, 'transaction', (original, self, args) => {
    const transaction = apply(original, self, args);
    if (args[1] === 'readwrite') written(apply(nameOf, self, []));
    return transaction;
  });
  wrap(IDBFactory.prototype, 'open', (original, self, args) => {
    const request = apply(original, self, args);
    listen(request, 'upgradeneeded', () => written(args[0]));
    return request;
  });
  wrap(IDBFactory.prototype, 'deleteDatabase', (original, self, args) => {
    const request = apply(original, self, args);
    written(args[0]);
    return request;
  });

  // What a worker stores passes no hook.
  const employed = noting('bridle-worker');
  wrap(globalThis.ServiceWorkerContainer?.prototype, 'register', noting('bridle-service-worker'));
  for (const name of ['Worker', 'SharedWorker']) {
    const proxy = trap(window, name, 'value', {
      construct: (original, args, kind) => employed(construct, undefined, [original, args, kind]),
    });
    if (proxy) proxy.prototype.constructor = proxy;
  }
}
