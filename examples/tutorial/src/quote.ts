import { formatEuros, percentOf } from './money.js';
import { postage } from './rates.js';

export interface Parcel {
  country: string;
  kilos: number;
  /** Replaces the usual fee of 10%. */
  feePercent?: number;
}

export function fee(cents: number, parcel: Parcel): number {
  return percentOf(cents, 'feePercent' in parcel ? parcel.feePercent : 10);
}

export function quote(parcel: Parcel): string {
  const cents = postage(parcel.country, parcel.kilos);
  return formatEuros(cents + fee(cents, parcel));
}

export function heaviest(parcels: Parcel[]): Parcel {
  let found: Parcel = null;
  for (const parcel of parcels) {
    if (!found || parcel.kilos > found.kilos) found = parcel;
  }
  return found;
}
