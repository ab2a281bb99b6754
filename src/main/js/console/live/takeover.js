import { api } from '../lib/api.js';
import { useTask } from '../lib/hooks.js';
import { h, tag, useEffect, useState } from '../lib/preact.js';
import { button, empty, problem } from '../parts/basics.js';
import { isFinal } from './frames.js';
import { Outbox } from './outbox.js';
import { LiveView, useFrames } from './view.js';

/** @import { Child } from '../lib/preact.js' */
/** @import { Trouble } from './frames.js' */

const GONE = 410;

/**
 * A handoff, from its reason to Hand back.
 *
 * @param {{link: string, title: (reason: string) => Child, onEnd?: () => void}} props
 */
export function Takeover({ link, title, onEnd }) {
  const route = (/** @type {string} */ name) => link.replace(/\?|$/, `/${name}?`);
  const [returned, setReturned] = useState(false);
  const [unsent, setUnsent] = useState(/** @type {Trouble | undefined} */ (undefined));
  const [{ outbox, send }] = useState(() => {
    const made = new Outbox(route('input'), setUnsent);
    return { outbox: made, send: made.add.bind(made) };
  });
  const frames = useFrames(returned ? undefined : route('frame'));
  const task = useTask();
  const handBack = () =>
    task.run(async () => {
      await outbox.drained();
      await api('POST', route('done'));
      setReturned(true);
    });
  // The frames may end a moment before the answer to Hand back comes.
  const refusal = !task.busy && frames.trouble && isFinal(frames.trouble) ? frames.trouble : undefined;
  useEffect(() => void ((returned || refusal) && onEnd?.()), [returned, refusal]);

  /** @param {Child} words */
  const ending = (words) => [tag('div.unseen', title('Handoff')), tag('div.card', words)];
  if (returned)
    return ending(empty('check', 'Handed back', 'The agent has the browser again. You can close this page.'));
  if (refusal) {
    return ending(
      empty('clock', refusal.status === GONE ? 'This handoff is over' : 'This link does not work', refusal.message),
    );
  }
  const handoff = frames.scene?.handoff;
  const until = handoff && new Date(handoff.until).toLocaleTimeString([], { hour: 'numeric', minute: '2-digit' });
  return [
    tag(
      'div.errand',
      tag(
        'div.fill',
        title(handoff?.reason ?? 'Connecting…'),
        until && tag('p.quiet.small', `The agent waits until ${until}. Your keystrokes are not logged.`),
      ),
      button('Hand back', handBack, { look: 'primary', icon: 'check', busy: task.busy }),
    ),
    problem(
      task.error || (unsent && unsent.status !== GONE ? `Your last input may not have arrived. ${unsent.message}` : ''),
    ),
    h(LiveView, { key: 'view', frames, send }),
    tag('p.quiet.small.touch-only', 'Tap to click, swipe to scroll, and hold to drag. Tap a field, and then Keyboard.'),
    tag('p.quiet.small.mouse-only', 'Click the page, and then type or paste. Escape and then Tab leaves it.'),
  ];
}
