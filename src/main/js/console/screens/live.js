import { api } from '../lib/api.js';
import { useJson, useTask } from '../lib/hooks.js';
import { h, tag, useEffect, useState } from '../lib/preact.js';
import { isFinal } from '../live/frames.js';
import { Takeover } from '../live/takeover.js';
import { LiveView, useFrames } from '../live/view.js';
import { button, problem, warning } from '../parts/basics.js';

/** @import { TabProps } from './workspace.js' */

/** The link has run out. */
const GONE = 410;

/** @param {TabProps} props */
export function Live({ at }) {
  const [link, setLink] = useState('');
  const title = (/** @type {string} */ reason) => tag('h2', reason);
  return link ? h(Takeover, { link, title, onEnd: () => setLink('') }) : h(Watching, { at, onTaken: setLink });
}

/** @param {{at: string, onTaken: (link: string) => void}} props */
function Watching({ at, onTaken }) {
  const pass = useJson(`${at}/live`);
  const frames = useFrames(pass.data?.path);
  const task = useTask();
  const { scene, trouble } = frames;
  const renews = trouble?.status === GONE;
  useEffect(() => void (renews && pass.reload()), [trouble]);
  const takeOver = () => task.run(async () => onTaken((await api('POST', `${at}/handoff`)).path));
  return [
    problem(pass.error || task.error || (trouble && isFinal(trouble) && !renews ? trouble.message : '')),
    warning(scene?.handoff && `A person is wanted: ${scene.handoff.reason}`),
    h(LiveView, {
      key: 'view',
      frames,
      tools: button('Take over', takeOver, { look: 'primary', busy: task.busy, disabled: !scene?.open }),
    }),
  ];
}
