export function percentOf(cents: number, percent: number) {
  return Math.round((cents * percent) / 100);
}

export function formatEuros(cents) {
  return `€${(cents / 100).toFixed(2)}`;
}
