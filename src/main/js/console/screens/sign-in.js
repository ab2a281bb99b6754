import { Refused, signIn } from '../lib/api.js';
import { useJson, useTask } from '../lib/hooks.js';
import { beginSignIn } from '../lib/oidc.js';
import { el, tag } from '../lib/preact.js';
import { button, loaded, problem } from '../parts/basics.js';
import { field, submitted } from '../parts/forms.js';
import { brand, heading } from './frame.js';

/** @param {{failure: string}} props why single sign-on has just failed */
export function SignIn({ failure }) {
  const ways = useJson('admin/sign-in');
  const task = useTask();
  const onSubmit = submitted(({ token }) =>
    task.run(() =>
      signIn(token.trim()).catch((error) => {
        throw error instanceof Refused && error.status === 401 ? new Error('That is not this server’s token.') : error;
      }),
    ),
  );
  return tag(
    'main',
    tag(
      'div.card.door.stack',
      tag('div.brand', brand()),
      heading({ title: 'Sign in', about: 'See and manage what your agents’ browsers do.' }),
      problem(task.error || (task.busy ? '' : failure)),
      loaded(ways, ({ token, oidc }) => [
        oidc && button('Use single sign-on', () => task.run(() => beginSignIn(oidc)), { look: 'primary' }),
        token &&
          el(
            'form.stack',
            { onSubmit },
            field('Token', 'token', {
              type: 'password',
              required: true,
              autocomplete: 'current-password',
              hint: 'The server’s auth.token. Only this tab keeps it.',
            }),
            button('Sign in', null, { look: oidc ? '' : 'primary', busy: task.busy }),
          ),
        !token &&
          !oidc &&
          tag(
            'p.quiet',
            'The console is for the server’s owner, and this server has only keys. Give it auth.token, or oidc.client_id.',
          ),
      ]),
    ),
  );
}
