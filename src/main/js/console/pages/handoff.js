import { h, mount, tag } from '../lib/preact.js';
import { Takeover } from '../live/takeover.js';
import { brand } from '../screens/frame.js';

function HandoffPage() {
  const title = (/** @type {string} */ reason) => tag('h1', reason);
  return tag(
    'main.handoff',
    tag('div.brand', brand()),
    h(Takeover, { link: location.pathname + location.search, title }),
  );
}

document.title = 'Take over · Bridle';
mount(HandoffPage);
