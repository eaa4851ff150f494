/** Long enough for a command to be ended and its output drained. */
const GRACE_MS = 3000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs a user's function under a time limit. It is told through its signal, and one that does not listen is left
 * behind: the result is then undefined.
 */
export async function bounded<T>(
  outer: AbortSignal,
  timeoutMs: number,
  action: (signal: AbortSignal) => Promise<T>,
): Promise<T | undefined> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  // A moment late, so that a command under the same limit reports its own timeout.
  let timer = setTimeout(abort, Math.min(timeoutMs + 200, LONGEST_TIMER_MS));
  const abandoned = new Promise<undefined>((resolve) => {
    controller.signal.addEventListener('abort', () => {
      clearTimeout(timer);
      timer = setTimeout(resolve, GRACE_MS, undefined);
    });
  });
  outer.addEventListener('abort', abort);
  if (outer.aborted) abort();
  try {
    return await Promise.race([action(controller.signal), abandoned]);
  } finally {
    clearTimeout(timer);
    outer.removeEventListener('abort', abort);
  }
}
