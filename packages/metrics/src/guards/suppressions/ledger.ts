import type { Change, Objection } from '@ralph/core';
import { parseJson } from '@ralph/core/base';
import * as z from 'zod';

const Ledger = z.record(z.string(), z.record(z.string(), z.looseObject({ count: z.number() })));

/** ESLint's bulk suppressions may shrink, or follow a renamed file, and never grow. */
export function ledgerGrowth(changes: readonly Change[]): Objection[] {
  const formerName = (file: string): string => {
    const rename = changes.find(({ path }) => path === file || path.endsWith(`/${file}`));
    return rename ? rename.oldPath.slice(rename.path.length - file.length) : file;
  };
  return changes
    .filter(({ path }) => /(?:^|\/)eslint-suppressions\.json$/.test(path))
    .flatMap(({ path, before, after }) => {
      const [old = {}, now = {}] = [before, after].map((text) => Ledger.safeParse(parseJson(text ?? '')).data);
      return Object.entries(now).flatMap(([file, rules]) =>
        Object.entries(rules)
          .filter(([rule, { count }]) => count > (old[formerName(file)]?.[rule]?.count ?? 0))
          .map(([rule]) => ({
            file: path,
            reason: `More findings of ${rule} in ${file} are suppressed.`,
            instead: 'Fix the findings. This file may only shrink (`eslint --prune-suppressions`).',
          })),
      );
    });
}
