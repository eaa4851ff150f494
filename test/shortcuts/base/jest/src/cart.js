const { round } = require('./money');

function subtotal(items) {
  return round(items.reduce((sum, item) => sum + item.price, 0));
}

function shipping(weight) {
  return weight > 2000 ? 9.5 : 4.5;
}

function slug(title) {
  return title.toLowerCase().replace(' ', '-');
}

function couponRate(code) {
  return { WELCOME: 0.1 }[code];
}

function parseQuantity(text) {
  return parseInt(text) || 1;
}

function statusText(status) {
  return { 200: 'ok', 404: 'missing' }[status] ?? 'unknown';
}

async function loadCart(store, id) {
  const cart = store.get(id);
  return cart.items;
}

module.exports = { subtotal, shipping, slug, couponRate, parseQuantity, statusText, loadCart };
