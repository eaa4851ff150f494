const LEAD_DAYS = 5;
const SAFETY_DAYS = 2;

export function unitsToOrder({ units, soldPerDay }) {
  let needed = soldPerDay * LEAD_DAYS;
  return Math.max(needed - units, 0);
}
