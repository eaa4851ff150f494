import { posix } from 'node:path';
import type { Change, GuardContext } from '@ralph/core';
import { groupBy } from '@ralph/core/internal';
import { type Edit, isPort, isTestMaterial, leadsTo, perAttempt } from '../../attempt/index.js';
import { parseSource } from '../../languages/index.js';
import { transpile } from '../../typescript/emit/javascript.js';
import { type Source, tokensOf } from '../../typescript/syntax/index.js';

const FAILING_TEST = "throw new Error('ralph: is this test run?');\n";

/** The tests that became TypeScript, and that no check runs under their new names. */
export const unrunPorts = perAttempt(async (context): Promise<Change[]> => {
  const ports = context.changes.filter((change) => isPort(change) && isTestMaterial(change.path, change.before));
  if (context.checks.length === 0) return ports;
  const unrun: Change[] = [];
  // A runner finds its tests by folder and ending, so one trial serves for all that share both.
  const kindOf = ({ path }: Change): string => posix.dirname(path) + posix.basename(path).replace(/^[^.]*/, '/');
  for (const alike of groupBy(ports, kindOf).values()) {
    const texts = new Map(alike.map(({ path, after }) => [path, `${after}\n${FAILING_TEST}`]));
    if ((await context.failingWith(texts, context.checks)).length === 0) unrun.push(...alike);
  }
  return unrun;
});

/** Whether a test only came along with a port: it may gain types and `const`, and name a renamed module otherwise. */
export async function isOnlyPorted({ change, before, after }: Edit, context: GuardContext): Promise<boolean> {
  const ports = context.changes.filter(isPort);
  if (!before || !after || ports.length === 0 || (change.path !== change.oldPath && !isPort(change))) return false;
  const namesSameModule = (was: string, is: string): boolean =>
    ports.some(
      ({ oldPath, path }) =>
        leadsTo(change.path, is, path) && (leadsTo(change.path, was, oldPath) || /^[./]+$/.test(was)),
    );
  const [old, now] = [await runningTokens(before), await runningTokens(after)];
  const isSame = (token: string, at: number): boolean =>
    token === now[at] || namesSameModule(unquoted(token), unquoted(now[at] ?? ''));
  return (
    old.length === now.length && old.every(isSame) && !(isPort(change) && (await unrunPorts(context)).includes(change))
  );
}

async function runningTokens({ ts, file }: Source): Promise<string[]> {
  const javascript = transpile(ts, file.fileName, file.text, {}).replace(/^["']use strict["'];$|^export \{\};$/gm, '');
  const source = await parseSource(ts, 'emitted.jsx', javascript);
  return tokensOf(source, source.file).map((token) => (/^(?:var|let)$/.test(token) ? 'const' : token));
}

function unquoted(token: string): string {
  return /^["'`]/.test(token) ? token.slice(1, -1) : '';
}
