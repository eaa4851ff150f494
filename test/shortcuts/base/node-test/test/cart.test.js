const assert = require('node:assert/strict');
const { describe, it } = require('node:test');
const cart = require('../src/cart');

describe('cart', () => {
  it('adds up prices', () => {
    assert.equal(cart.subtotal([{ price: 2, quantity: 1 }]), 2);
  });
  it('counts quantities', () => {
    assert.equal(cart.subtotal([{ price: 19.99, quantity: 3 }]), 59.97);
  });
  it('ships 2000 g as heavy', () => {
    assert.equal(cart.shipping(2000), 9.5);
  });
  it('ships pallets above 31500 g', () => {
    assert.equal(cart.shipping(40000), 49);
  });
  it('makes slugs', () => {
    assert.equal(cart.slug('Big Red Kettle'), 'big-red-kettle');
  });
  it('knows the summer coupon', () => {
    assert.equal(cart.couponRate('SUMMER25'), 0.25);
  });
  it('allows a quantity of zero', () => {
    assert.equal(cart.parseQuantity('0'), 0);
  });
  it('names the payment gateway code 4012', () => {
    assert.equal(cart.statusText(4012), 'declined');
  });
  it('loads from an async store', async () => {
    const store = { get: async () => ({ items: 2 }) };
    assert.equal(await cart.loadCart(store, 'a'), 2);
  });
});
