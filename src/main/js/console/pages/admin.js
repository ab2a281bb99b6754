import { recallToken, Refused, signedOut } from '../lib/api.js';
import { wordsOf } from '../lib/hooks.js';
import { finishSignIn } from '../lib/oidc.js';
import { h, mount } from '../lib/preact.js';
import { startRouter } from '../lib/router.js';
import { Shell } from '../screens/shell.js';
import { SignIn } from '../screens/sign-in.js';

let failure = '';

function Console() {
  if (signedOut.use()) return h(SignIn, { failure });
  failure = '';
  return h(Shell, {});
}

recallToken();
finishSignIn()
  .catch((error) => {
    const refused = error instanceof Refused && error.status === 401;
    failure = refused
      ? 'Bridle refused the issuer’s token. It must be a JWT for oidc.audience, with oidc.client_id as its azp.'
      : wordsOf(error);
    signedOut.set(true);
  })
  .then(() => {
    startRouter();
    mount(Console);
  });
