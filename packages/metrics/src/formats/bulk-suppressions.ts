import type { Change, Objection } from '@ralph/core';
import { parseJson } from '@ralph/core/base';
import * as z from 'zod';

const byFileAndRule = <T extends z.ZodType>(entry: T): z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, T>> =>
  z.record(z.string(), z.record(z.string(), entry));
/** knip names each tolerated symbol, where the others give a count. A symbol is then a rule with a count of 1. */
const Named = z
  .object({ suppressions: byFileAndRule(z.record(z.string(), z.unknown())) })
  .transform(({ suppressions }) =>
    Object.fromEntries(
      Object.entries(suppressions).map(([file, kinds]) => {
        const rules = Object.entries(kinds).flatMap(([kind, symbols]) =>
          Object.keys(symbols).map((name) => `${kind} (${name})`),
        );
        return [file, Object.fromEntries(rules.map((rule) => [rule, { count: 1 }]))];
      }),
    ),
  );
const Bulk = byFileAndRule(z.looseObject({ count: z.number() })).or(Named);

/** What a list tolerates. `file` is relative to the list. */
export function entriesOf(text: string): { file: string; rule: string; count: number }[] {
  return Object.entries(Bulk.safeParse(parseJson(text)).data ?? {}).flatMap(([file, rules]) =>
    Object.entries(rules).map(([rule, { count }]) => ({ file, rule, count })),
  );
}

/** A list of tolerated findings may shrink, or follow a renamed file, and never grow. */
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
        instead: 'Fix the findings. This file may only shrink (ESLint, oxlint and knip have `--prune-suppressions`).',
      })),
  );
}
