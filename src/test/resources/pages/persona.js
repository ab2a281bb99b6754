// What a page or a worker can tell of its browser. A worker sends it to its page.
async function persona() {
  const sent = await (await fetch('headers')).json();
  const hints = navigator.userAgentData;
  return {
    agent: navigator.userAgent,
    sentAgent: sent['user-agent'],
    hints: hints && `${hints.platform} ${hints.brands.find((each) => each.brand === 'Chromium')?.version}`,
    language: navigator.language,
    sentLanguage: sent['accept-language']?.split(',')[0],
    number: (1234.5).toLocaleString(),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    dark: self.matchMedia?.('(prefers-color-scheme: dark)').matches,
    header: sent['x-team'],
  };
}

if (self.document) {
  persona().then((seen) => self.report(location.pathname.split('/').pop(), seen));
} else {
  persona().then((seen) => self.postMessage(seen));
}
