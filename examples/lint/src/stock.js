export function totalUnits(shelves) {
  var total = 0;
  for (let shelf of shelves) total += shelf.units;
  return total;
}

export function soldOut(shelves) {
  return shelves.filter((shelf) => shelf.units == 0);
}
