export const MB = 1024 * 1024;

/** Each is far above real use. docs/promises.md lists them. */
export const LIMITS = {
  outputBytes: 64 * MB,
  findings: 250_000,
  planBytes: 1 * MB,
  attemptBytes: 100 * MB,
  attemptFiles: 20_000,
  transcriptBytes: 1 * MB,
  lineBytes: 8 * MB,
} as const;

/** Since a `performance.now()`. Limits and durations go by that clock, because the wall clock may be set meanwhile. */
export function msSince(began: number): number {
  return Math.round(performance.now() - began);
}
