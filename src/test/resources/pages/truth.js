// What a page shows, by the browser's own account. Run through `evaluate`.
(() => {
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const isNamedByText = (link) => !link.matches('[aria-label], [aria-labelledby], :has(img, svg)');
  return {
    links: shown('a[href]:not([role]), a[role=link], a[role^=doc-]').map((link) => (isNamedByText(link) ? link.innerText : '')),
    paragraphs: shown('p').map((paragraph) => paragraph.innerText),
    text: document.body.innerText,
  };
})();
