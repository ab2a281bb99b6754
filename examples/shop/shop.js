// A pretend shop. Any address signs in with the password "open sesame".
const [signIn, order] = document.forms;
/** @type {Record<string, number>} */
let prices = {};

signIn.addEventListener('submit', async (event) => {
  event.preventDefault();
  if (signIn.password.value !== 'open sesame') {
    signIn.querySelector('#refusal')?.replaceChildren('Wrong password.');
    return;
  }
  prices = await (await fetch('prices.json')).json();
  order.product.append(...Object.keys(prices).map((name) => new Option(name)));
  signIn.hidden = true;
  order.hidden = false;
});

order.addEventListener('submit', (event) => {
  event.preventDefault();
  const [product, quantity] = [order.product.value, order.quantity.valueAsNumber];
  const total = prices[product] * quantity + (order.gift.checked ? 2 : 0);
  const receipt = order.querySelector('[data-testid=receipt]');
  receipt?.replaceChildren('Placing the order…');
  // As a real shop would, this one takes a moment.
  setTimeout(() => receipt?.replaceChildren(`Ordered ${quantity} x ${product} for ${total} euros.`), 400);
});
