import type { Usage } from '@ralph/core';
import prettyMs from 'pretty-ms';

const SPARKS = '▁▂▃▄▅▆▇█';

export function duration(ms: number): string {
  return prettyMs(Math.max(ms, 0), { secondsDecimalDigits: ms < 10_000 ? 1 : 0, unitCount: 2 });
}

/** Whole seconds, for a time that counts up or down. */
export function clock(ms: number): string {
  return ms < 1000 ? '0s' : prettyMs(ms, { secondsDecimalDigits: 0 });
}

export function tokens({ inputTokens, outputTokens }: Usage): string | undefined {
  if (inputTokens === null && outputTokens === null) return undefined;
  const count = (inputTokens ?? 0) + (outputTokens ?? 0);
  if (count < 1000) return String(count);
  return count < 999_950 ? `${(count / 1000).toFixed(1)}k` : `${(count / 1_000_000).toFixed(2)}M`;
}

export function cost({ costUsd }: Pick<Usage, 'costUsd'>): string | undefined {
  if (costUsd === null) return undefined;
  return `$${costUsd.toFixed(costUsd > 0 && costUsd < 0.01 ? 4 : 2)}`;
}

/** Tokens and cost, each only if an agent reported it. */
export function spending(usage: Usage): string[] {
  const count = tokens(usage);
  return [count && `${count} tokens`, cost(usage)].flatMap((part) => part ?? []);
}

/** How much of the way from `start` to `target` is behind, from 0 to 1. */
export function shareDone(start: number, value: number, target: number): number {
  return value <= target ? 1 : Math.max(0, (start - value) / Math.max(start - target, Number.MIN_VALUE));
}

/** The filled and the empty part. It is full only when all is done. */
export function bar(share: number, width: number): [string, string] {
  const filled = Math.floor(share * width);
  return ['█'.repeat(filled), '░'.repeat(width - filled)];
}

/** At most `width` marks, the first and the last value among them. */
export function sparkline(values: readonly number[], floor: number, width: number): string {
  const top = values.reduce((most, value) => Math.max(most, value), floor);
  const count = Math.min(values.length, width);
  return Array.from({ length: count }, (_, at) => {
    const value = values[Math.round((at * (values.length - 1)) / Math.max(count - 1, 1))] ?? floor;
    return SPARKS[value > floor ? Math.ceil(((value - floor) / (top - floor)) * (SPARKS.length - 1)) : 0];
  }).join('');
}

export function shortHash(commit: string): string {
  return commit.slice(0, 8);
}

export function place({ file, line }: { file: string; line?: number }): string {
  return file && line ? `${file}:${line}` : file;
}
