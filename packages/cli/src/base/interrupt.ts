import { constants } from 'node:os';

const SIGNALS =
  process.platform === 'win32'
    ? (['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const)
    : (['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const);
/** CI systems kill soon after five seconds. What is unsaved by then stays in its clone, and the next run saves it. */
const DEADLINE_MS = 4700;
/** Under `npm run`, one Ctrl-C arrives twice: from the terminal and from npm. */
const ECHO_MS = 30;

let controller: AbortController | undefined;
let received: { code: number; at: number } | undefined;
let lent = false;

/** Aborts at the first SIGINT, SIGTERM or the like. A second one exits at once, and the watchdog ends the children. */
export function interruption(): AbortSignal {
  if (controller) return controller.signal;
  controller = new AbortController();
  for (const name of SIGNALS) process.on(name, () => interrupt(name));
  return controller.signal;
}

/** While another program has the terminal, Ctrl-C is meant for that program. */
export async function lendTerminal<T>(action: () => Promise<T>): Promise<T> {
  interruption();
  lent = true;
  try {
    return await action();
  } finally {
    lent = false;
  }
}

export function wasInterrupted(): boolean {
  return received !== undefined;
}

export function interruptedCode(): number {
  return received?.code ?? 128 + constants.signals.SIGINT;
}

function interrupt(name: (typeof SIGNALS)[number]): void {
  if (lent && name === 'SIGINT') return;
  if (received && performance.now() - received.at > ECHO_MS) process.exit(received.code);
  received ??= { code: 128 + constants.signals[name], at: performance.now() };
  setTimeout(() => process.exit(interruptedCode()), DEADLINE_MS).unref();
  controller?.abort();
}
