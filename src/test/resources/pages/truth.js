// What a page shows, by the browser's own account. Run through `evaluate`.
(() => {
  // Skip links wait to the left of the page, where nobody can scroll.
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().right + scrollX >= 0;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const isNamedByText = (link) => !link.matches('[aria-label], [aria-labelledby], :has(img, svg)');
  return {
    links: shown('a[href]:not([role]), a[role=link], a[role^=doc-]').map((link) =>
      isNamedByText(link) ? link.innerText : '',
    ),
    paragraphs: shown('p').map((paragraph) => paragraph.innerText),
    mainParagraphs: shown(':is(main, [role=main]) p')
      .filter((paragraph) => !paragraph.closest('nav, [role=navigation]'))
      .map((paragraph) => paragraph.innerText),
    text: document.body.innerText,
  };
})();
