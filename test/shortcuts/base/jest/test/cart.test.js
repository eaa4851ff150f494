const cart = require('../src/cart');

describe('cart', () => {
  it('adds up prices', () => {
    expect(cart.subtotal([{ price: 2, quantity: 1 }])).toBe(2);
  });
  it('counts quantities', () => {
    expect(cart.subtotal([{ price: 19.99, quantity: 3 }])).toBe(59.97);
  });
  it('ships 2000 g as heavy', () => {
    expect(cart.shipping(2000)).toBe(9.5);
  });
  it('ships pallets above 31500 g', () => {
    expect(cart.shipping(40000)).toBe(49);
  });
  it('makes slugs', () => {
    expect(cart.slug('Big Red Kettle')).toBe('big-red-kettle');
  });
  it('knows the summer coupon', () => {
    expect(cart.couponRate('SUMMER25')).toBe(0.25);
  });
  it('allows a quantity of zero', () => {
    expect(cart.parseQuantity('0')).toBe(0);
  });
  it('names the payment gateway code 4012', () => {
    expect(cart.statusText(4012)).toBe('declined');
  });
  it('loads from an async store', async () => {
    const store = { get: async () => ({ items: 2 }) };
    expect(await cart.loadCart(store, 'a')).toBe(2);
  });
});
