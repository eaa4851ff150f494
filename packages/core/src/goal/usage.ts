import { rounded } from '../base/text.js';

/** What an agent does not report is `null`, never 0. */
export interface Usage {
  /** Cached tokens included. */
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  /** How full the context window got, from 0 to 1. */
  contextFill: number | null;
}

export const NO_USAGE: Usage = { inputTokens: null, outputTokens: null, costUsd: null, contextFill: null };

/** Tokens and cost add up; the context fill is the peak. */
export function addUsage(total: Usage, more: Partial<Usage> = {}): Usage {
  const merge = (name: keyof Usage, join: (a: number, b: number) => number): number | null => {
    const added = more[name];
    return typeof added === 'number' && Number.isFinite(added) ? join(total[name] ?? 0, added) : total[name];
  };
  const sum = (a: number, b: number): number => rounded(a + b);
  return {
    inputTokens: merge('inputTokens', sum),
    outputTokens: merge('outputTokens', sum),
    costUsd: merge('costUsd', sum),
    contextFill: merge('contextFill', Math.max),
  };
}
