const DAY_MS = 86_400_000;

/** A stay runs from the day of `arrival` to the morning of `departure`, both as YYYY-MM-DD. */
export function nights({ arrival, departure }) {
  return (Date.parse(departure) - Date.parse(arrival)) / DAY_MS + 1;
}

export function overlap(first, second) {
  return first.arrival <= second.departure && second.arrival <= first.departure;
}
