const CENTS_PER_KILO = new Map([
  ['DE', 490],
  ['FR', 690],
]);

export function postage(country, kilos): number {
  return CENTS_PER_KILO.get(country) * Math.ceil(kilos);
}
