// The cookies of a container. With first-party isolation on, Firefox has a jar for each site in the address bar.
import { api } from '../api.js';

/** Only then does Firefox refuse a question that names no first party. @param {string} storeId */
function isIsolated(storeId) {
  return api.cookies.getAll({ storeId, name: '-' }).then(
    () => false,
    () => true,
  );
}

/** @param {string} host */
async function siteOf(host) {
  const bare = host.replace(/^\./, '');
  const anyHost = { allowIPAddress: true, allowPlainSuffix: true, allowUnknownSuffix: true };
  return (await api.publicSuffix.getDomain(bare, anyHost)) ?? bare;
}

/** @param {string} storeId */
export async function readCookies(storeId) {
  const isolated = await isIsolated(storeId);
  const kept = [];
  for (const cookie of await api.cookies.getAll({ storeId, firstPartyDomain: null, partitionKey: {} })) {
    // One from another jar would pass for the site's own, whose name it may have.
    const isOwn = cookie.firstPartyDomain === (isolated ? await siteOf(cookie.domain) : '');
    // Firefox partitions every third party's cookies. Other browsers refuse a partitioned one that is not secure.
    if (isOwn && (cookie.secure || !cookie.partitionKey)) kept.push(cookie);
  }
  return kept;
}

/** @param {string} storeId @param {any[]} all */
export async function writeCookies(storeId, all) {
  const isolated = await isIsolated(storeId);
  for (const { partitionKey, ...cookie } of all) {
    const jar = isolated
      ? { firstPartyDomain: await siteOf(new URL(partitionKey?.topLevelSite ?? cookie.url).hostname) }
      : { partitionKey };
    await api.cookies.set({ ...cookie, ...jar, storeId });
  }
}
