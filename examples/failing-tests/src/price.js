/** In whole cents. A week or more is a tenth cheaper. */
export function price(nights, centsPerNight) {
  const full = nights * centsPerNight;
  return nights > 7 ? Math.round(full * 0.9) : full;
}
