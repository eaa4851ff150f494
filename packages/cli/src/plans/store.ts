import { existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isInside, listFolder, MB, pathFrom, readText, writeWhole } from '@ralph/core/base';
import { badInput } from '../base/errors.js';
import { PLAN_FILES } from './standard-files.js';

export const PLANS = '.ralph/plans';
const CURRENT = '.ralph/current';

/** What `.ralph/current` names, relative to `home`, whether or not it exists. */
export function namedPlan(home: string): string | undefined {
  const named = readText(join(home, CURRENT), MB)?.trim().split(/\r?\n/)[0]?.trim().replaceAll('\\', '/');
  if (!named) return undefined;
  // An absolute path may have been written in another checkout, or before this one moved.
  const here = `${PLANS}/${basename(named)}`;
  const path = resolve(home, named);
  const isUsable = isInside(home, path) && existsSync(path);
  return !isUsable && existsSync(join(home, here)) ? here : pathFrom(home, path);
}

/** What `.ralph/current` names, or else the checklist of `ralph run`. */
export function currentPlan(home: string): string | undefined {
  const named = namedPlan(home);
  if (!named) return existsSync(join(home, PLAN_FILES.tasks)) ? PLAN_FILES.tasks : undefined;
  if (statSync(join(home, named), { throwIfNoEntry: false })?.isFile()) return named;
  throw badInput(
    `${CURRENT} names ${named}, which does not exist. Choose a plan with \`ralph switch\`, or make one with \`ralph init\`.`,
  );
}

export function requirePlan(home: string): string {
  const plan = currentPlan(home);
  if (plan) return plan;
  throw badInput(
    'There is no current plan. Make one with `ralph init "what you want done"`, or choose one with `ralph switch`.',
  );
}

export function makeCurrent(home: string, plan: string): void {
  writeWhole(join(home, CURRENT), `${plan}\n`);
}

/** The last edited first. */
export function listPlans(home: string): string[] {
  return listFolder(join(home, PLANS))
    .filter((name) => /\.md$/i.test(name))
    .map((name) => ({
      path: `${PLANS}/${name}`,
      edited: statSync(join(home, PLANS, name), { throwIfNoEntry: false })?.mtimeMs ?? 0,
    }))
    .sort((a, b) => b.edited - a.edited || b.path.localeCompare(a.path, 'en'))
    .map(({ path }) => path);
}
