import { api, path } from '../lib/api.js';
import { capital, count } from '../lib/format.js';
import { useJson, useTask } from '../lib/hooks.js';
import { h, tag } from '../lib/preact.js';
import { badge, button, card, iconButton, loaded, problem } from '../parts/basics.js';
import { ask, toast } from '../parts/dialogs.js';
import { Tiles } from '../parts/files.js';

/** @import { FileEntry } from '../parts/files.js' */
/** @import { TabProps } from './workspace.js' */

/** Each section, and what it says while it is empty. */
const SECTIONS = {
  files: 'Nothing has been kept.',
  screenshots: 'None has been taken.',
  recordings: 'No browser has been recorded.',
  downloads: 'No page has sent a file.',
};

/** @param {TabProps} props */
export function Files({ at, version }) {
  const listing = useJson(`${at}/files`, version);
  const task = useTask();

  /** @type {(name: string, title: string, verb: string) => void} */
  const remove = (name, title, verb) =>
    ask({
      title,
      body: 'This cannot be undone.',
      verb,
      danger: true,
      act: () => api('DELETE', at + path`/files/${name}`).then(listing.reload),
    });

  /** @type {(section: string, file: FileEntry) => Promise<void>} */
  const keep = async (section, file) => {
    const kept = await api('POST', at + path`/files/${section}/${file.name}/keep`);
    toast(`Kept as ${kept.name}.`);
    listing.reload();
  };

  /** @type {(section: string, files: FileEntry[], none: string) => unknown} */
  const view = (section, files, none) => {
    const kept = section === 'files';
    const tools = (/** @type {FileEntry} */ file) =>
      kept
        ? iconButton('trash', `Delete ${file.name}`, () => remove(file.name, `Delete ${file.name}?`, 'Delete'))
        : iconButton('keep', `Keep ${file.name}`, () => task.run(() => keep(section, file)));
    const clear = () => remove(section, `Delete ${count(files.length, section.slice(0, -1))}?`, 'Delete all');
    return files.length
      ? card(
          [capital(section), badge(files.length)],
          !kept && button(`Clear ${section}`, clear, { look: 'plain' }),
          tag('div.padded', h(Tiles, { files, tools })),
        )
      : card(capital(section), tag('p.quiet.small', none));
  };

  return [
    problem(task.error),
    loaded(listing, (all) => Object.entries(SECTIONS).map(([section, none]) => view(section, all[section], none))),
  ];
}
