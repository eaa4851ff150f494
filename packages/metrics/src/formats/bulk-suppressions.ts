import type { Change, Objection } from '@ralph/core';
import { parseJson } from '@ralph/core/base';
import * as z from 'zod';

const Bulk = z.record(z.string(), z.record(z.string(), z.looseObject({ count: z.number() })));

/** ESLint's and stylelint's lists of tolerated findings may shrink, or follow a renamed file, and never grow. */
export function growth({ path, before, after }: Change, changes: readonly Change[]): Objection[] {
  const formerName = (file: string): string => {
    const rename = changes.find((change) => change.path === file || change.path.endsWith(`/${file}`));
    return rename ? rename.oldPath.slice(rename.path.length - file.length) : file;
  };
  const [old = {}, now = {}] = [before, after].map((text) => Bulk.safeParse(parseJson(text ?? '')).data);
  return Object.entries(now).flatMap(([file, rules]) =>
    Object.entries(rules)
      .filter(([rule, { count }]) => count > (old[formerName(file)]?.[rule]?.count ?? 0))
      .map(([rule]) => ({
        file: path,
        reason: `More findings of ${rule} in ${file} are suppressed.`,
        instead: 'Fix the findings. This file may only shrink (ESLint has `--prune-suppressions`).',
      })),
  );
}
