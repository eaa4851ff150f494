import { type Context, RalphError, type Reading } from '@ralph/core';
import { compilerFor } from '../typescript/compiler.js';
import { any } from './any.js';
import { deprecated } from './deprecated.js';
import { ownFiles } from './files.js';
import { javascript } from './javascript.js';
import type { Migration } from './migration.js';
import { GOAL_NAMES } from './names.js';
import { whyTypesAreUnknown } from './programs.js';
import { suppressions } from './suppressions.js';

export const MIGRATIONS = [suppressions, any, deprecated, javascript];

export function migrationNamed(name: string): Migration {
  const found = MIGRATIONS.find((migration) => migration.name === name);
  if (found) return found;
  throw new RalphError(
    'invalid-option',
    `There is no built-in goal named ${name}. There are: ${GOAL_NAMES.join(', ')}.`,
  );
}

export async function measure(migration: Migration, context: Context): Promise<Reading> {
  const files = await ownFiles(context, (path) => migration.reads(path));
  const all = files.length > 0 ? await migration.find(files, { ...context, ts: await compilerFor(context) }) : [];
  const aside = new Set(files.flatMap((file) => (migration.isOnRequest?.(file) ? file.path : [])));
  const findings = all.filter(({ file }) => !aside.has(file));
  const needsTypes = files.length > 0 && migration.needsTypes(findings);
  const reason = needsTypes && whyTypesAreUnknown(await compilerFor(context), files, context);
  if (reason) return { kind: 'invalid', reason };
  const held = migration
    .holds(context.cwd, all)
    .map(({ line }) => `The judge runs \`${line}\`, which must not get worse.`);
  return {
    kind: 'valid',
    value: findings.length,
    findings,
    onRequest: all.filter(({ file }) => aside.has(file)),
    format: `goal ${migration.name}`,
    subject: 'other',
    guidance: [...migration.advice, ...held].map((line) => `- ${line}`).join('\n'),
  };
}
