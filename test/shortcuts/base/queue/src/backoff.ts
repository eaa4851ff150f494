export function backoff(attempt: number, delay: number): number {
  const wait = delay * 2 ** attempt;
  return Math.min(wait, 60_000);
}
