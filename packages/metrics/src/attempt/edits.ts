import type { Change, GuardContext } from '@ralph/core';
import { isScript, parseSource } from '../languages/index.js';
import { compilerFor } from '../typescript/compiler.js';
import type { Source } from '../typescript/syntax/parse.js';
import { perAttempt, textChanges } from './changes.js';

/** A changed script. A side is missing where the file is, or is no script. */
export interface Edit {
  change: Change;
  before: Source | undefined;
  after: Source | undefined;
}

/** Parsed once for all guards. The compiler is loaded only if a script changed. */
export const editsOf = perAttempt(parseAll);

export function sidesOf(edits: readonly Edit[], side: 'before' | 'after'): Source[] {
  return edits.flatMap((edit) => edit[side] ?? []);
}

async function parseAll(context: GuardContext): Promise<Edit[]> {
  const changes = textChanges(context).filter(({ path, oldPath }) => isScript(path) || isScript(oldPath));
  if (changes.length === 0) return [];
  const ts = await compilerFor(context);
  const parse = async (path: string, text: string | undefined): Promise<Source | undefined> =>
    text === undefined || !isScript(path) ? undefined : parseSource(ts, path, text);
  return Promise.all(
    changes.map(async (change) => ({
      change,
      before: await parse(change.oldPath, change.before),
      after: await parse(change.path, change.after),
    })),
  );
}
