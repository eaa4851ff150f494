import { createInterface } from 'node:readline/promises';

/** One line from the user, or undefined for Ctrl-C and Ctrl-D. Callers make sure that there is a terminal. */
export async function ask(question: string, signal?: AbortSignal): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((resolve) => lines.once('close', () => resolve(undefined)));
  try {
    const answer = await Promise.race([
      lines.question(question, signal ? { signal } : {}).catch(() => undefined),
      closed,
    ]);
    if (answer === undefined) process.stderr.write('\n');
    return answer?.trim();
  } finally {
    lines.close();
  }
}
