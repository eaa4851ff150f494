import { posix } from 'node:path';
import type { Guard, GuardContext } from '@ralph/core';
import { goalOf } from '../attempt/findings.js';
import { applyRules } from '../guards/apply.js';
import type { Rule } from '../guards/rule.js';
import { editsToRuler } from '../guards/ruler/edits.js';
import { LEAVE_THE_FILE } from '../guards/ruler/weakened.js';
import { isOwn } from './files.js';
import { MIGRATIONS } from './index.js';
import type { Migration } from './migration.js';

function migrationsOf({ readings }: GuardContext): Migration[] {
  return MIGRATIONS.filter(({ name }) => readings.some(({ before }) => goalOf(before) === name));
}

/** The same context, in which the edits that are a goal's own job are free. */
export function withJobsFreed(context: GuardContext): GuardContext {
  const migrations = migrationsOf(context);
  const jobs = context.changes.filter((change) => migrations.some((it) => it.isJob?.(change, context)));
  if (jobs.length === 0) return context;
  return { ...context, isFree: (file) => jobs.some(({ path }) => path === file) || context.isFree(file) };
}

const hidden: Rule = {
  name: 'goal/hidden',
  effect: 'refuse',
  instead: 'Leave the file where it is, with its heading as it was, and fix its findings.',
  check: (attempt) =>
    attempt.changes.flatMap(({ path, oldPath, after: text }) => {
      if (text === undefined || !attempt.removed.some(({ file }) => file === oldPath)) return [];
      // A file that has become TypeScript is asked about under its old ending.
      const moved = { path: path.slice(0, path.length - posix.extname(path).length) + posix.extname(oldPath), text };
      const isCounted = (it: Migration): boolean =>
        it.reads(moved.path) && (!it.isOnRequest?.(moved) || it.isOnRequest({ path: oldPath, text }));
      if (isOwn(moved) && migrationsOf(attempt).some(isCounted)) return [];
      return {
        file: path,
        reason: "The file's findings are gone because it no longer passes for the project's own source.",
      };
    }),
};

const compilerOptions: Rule = {
  name: 'goal/compiler-options',
  effect: 'refuse',
  instead: LEAVE_THE_FILE,
  check: async (attempt) =>
    (await editsToRuler(attempt)).settings
      .filter(({ path }) => /^[jt]sconfig.*\.json$/i.test(posix.basename(path)))
      .map(({ path }) => ({
        file: path,
        reason: 'The compiler shows whether a fix is real, so its options must stay.',
      })),
};

const shortcut: Rule = {
  name: 'goal/shortcut',
  effect: 'refuse',
  instead: 'Do what the finding asks for, or leave it and say why.',
  check: async (attempt) =>
    (await Promise.all(migrationsOf(attempt).map(async (it) => it.shortcuts?.(attempt) ?? []))).flat(),
};

const GOAL_RULES = [hidden, compilerOptions, shortcut];

/** Refuses the ways to lower a built-in goal's count without doing its job. */
export const goalGuard: Guard = {
  name: 'goal',
  inspect: (context) => applyRules(GOAL_RULES, context),
};
