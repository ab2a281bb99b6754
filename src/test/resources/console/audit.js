// What is wrong with the screen, in light and in dark. axe-core has been loaded.
globalThis.audit = async () => {
  const root = document.documentElement;
  const theme = root.dataset.theme;
  const faults = [];
  for (const each of ['light', 'dark']) {
    root.dataset.theme = each;
    const { violations } = await globalThis.axe.run(document, {
      iframes: false,
      preload: false,
      resultTypes: ['violations'],
      ...(each === 'dark' && { runOnly: ['color-contrast'] }),
    });
    faults.push(...violations.map(({ id, nodes }) => `${each} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`));
  }
  if (theme) root.dataset.theme = theme;
  else delete root.dataset.theme;
  if (root.scrollWidth > root.clientWidth) faults.push('The page scrolls sideways.');
  if (document.querySelector('marquee')) faults.push('Text from a page became markup.');
  return faults;
};
