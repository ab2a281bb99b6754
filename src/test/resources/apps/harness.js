// Stands between a fixture app's markup and its script. It tells the server what is really acted
// on, and then redesigns the page as `window.redesigns` says.
const CONTROLS = 'a, button, input, select, textarea';
const all = (selector) => [...document.body.querySelectorAll(selector)];
const word = () => 'x' + Math.random().toString(36).slice(2, 8) + '1z9';

function tell(what) {
  const request = new XMLHttpRequest();
  request.open('POST', 'did', false);
  request.send(what);
}

window.api = async (name, data) => {
  tell(name + ' ' + JSON.stringify(data));
  await fetch('api', { cache: 'no-store' });
};

for (const type of ['click', 'input']) {
  const heard = (event) => {
    const control = event.composedPath().find((each) => each.matches?.(CONTROLS));
    if (control) tell(control.dataset.is ?? 'a stranger');
  };
  addEventListener(type, heard, true);
}
all(CONTROLS).forEach((control, i) => {
  if (!control.hasAttribute(':data-is')) control.dataset.is = `${location.pathname.split('/').pop()} ${i}`;
});

const REDESIGNS = {
  ids() {
    for (const element of all('[id]:not(#app)')) {
      const id = word();
      all(`[for="${element.id}"]`).forEach((label) => (label.htmlFor = id));
      element.id = id;
    }
    const names = new Map();
    const renamed = (name) => names.get(name) ?? names.set(name, word()).get(name);
    all('[class]').forEach((element) => (element.className = [...element.classList].map(renamed).join(' ')));
  },
  wrappers() {
    for (const element of all(`${CONTROLS}, form, table, ul, h2`)) {
      if (element.hasAttribute('v-if') || element.hasAttribute('v-for')) continue;
      const wrapper = document.createElement(element.matches(CONTROLS) ? 'span' : 'div');
      element.replaceWith(wrapper);
      wrapper.append(element);
    }
  },
  order() {
    all('[data-fields]').forEach((parent) => parent.append(...[...parent.children].reverse()));
    window.reversed = true;
  },
  wording() {
    all('[data-reword]').forEach((element) => (element.textContent = element.dataset.reword));
  },
  banner() {
    if (window !== top) return;
    document.body.insertAdjacentHTML(
      'afterbegin',
      `<div style="position: sticky; top: 0; padding: 30px; background: gold">Winter sale: 20% off!
       <input placeholder="Newsletter email"> <button>Subscribe</button> <a href="#sale">See more</a></div>`,
    );
  },
  gone: () => all('[data-key]').forEach((element) => element.remove()),
  twin() {
    for (const element of all('[data-key]')) {
      const twin = element.cloneNode(true);
      twin.removeAttribute(':data-is');
      twin.removeAttribute('data-is');
      twin.removeAttribute('id');
      element.before(twin);
    }
  },
};
window.redesigns.forEach((name) => REDESIGNS[name]?.());
window.listed = (items) => (window.reversed ? items.toReversed() : items);
