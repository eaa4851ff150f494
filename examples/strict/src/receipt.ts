import { type Cart, priceOf } from './cart';
import { formatMoney } from './money';

export function printReceipt(cart: Cart, currency: string): string {
  const rows = [];
  const addRow = (label, amount) => rows.push(label.padEnd(24) + amount.padStart(10));

  for (const line of cart.lines) {
    addRow(`${line.quantity} × ${line.product.name}`, formatMoney(priceOf(line), currency));
  }
  addRow('Total', formatMoney(cart.total(), currency));
  if (cart.note) rows.push(cart.note);
  return rows.join('\n');
}

export function itemsByCategory(cart: Cart) {
  const counts = {};
  for (const { product, quantity } of cart.lines) {
    counts[product.category] = (counts[product.category] ?? 0) + quantity;
  }
  return counts;
}
