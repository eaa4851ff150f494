const SYMBOLS = { EUR: '€', GBP: '£', USD: '$' };

export function percentOf(cents, percent) {
  return Math.round((cents * percent) / 100);
}

export function formatMoney(cents, currency) {
  const symbol = SYMBOLS[currency] ?? `${currency} `;
  return symbol + (cents / 100).toFixed(2);
}
