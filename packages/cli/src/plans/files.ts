import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS, oneLine, readBytes, readText, slug, writeWhole } from '@ralph/core/base';
import { type Plan, parsePlan, withNote } from '@ralph/metrics/internal';
import { badInput } from '../base/errors.js';
import { PLANS } from './store.js';

/** Returns its path from `home`. The description is its first task, so that it can be run as it is. */
export function createPlan(home: string, description: string): string {
  const title = oneLine(description, 500);
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const stamp = local.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const stem = `${PLANS}/${stamp}-${slug(title, 40) || 'plan'}`;
  let path = `${stem}.md`;
  for (let copy = 2; existsSync(join(home, path)); copy++) path = `${stem}-${copy}.md`;
  writeWhole(
    join(home, path),
    `# Plan: ${title}

## Context

<!-- What an agent with a fresh context must know. -->

## Tasks

<!--
Split the work into tasks that each fit one commit. A task may name the command that proves it:

- [ ] Add a cart
  - verify: \`npm test -- cart\`
-->

- [ ] ${title}

## Notes
`,
  );
  return path;
}

export function readPlan(path: string, section?: string): Promise<Plan> {
  return parsePlan(readText(path, LIMITS.planBytes) ?? '', { path, section });
}

/** `about` is the first line of the task that the note concerns. */
export async function writeNote(path: string, text: string, about?: string): Promise<void> {
  const bytes = readBytes(path, LIMITS.planBytes);
  if (!bytes) throw badInput(`${path} is not a plan of at most 1 MB.`);
  writeWhole(realpathSync(path), await withNote(bytes, path, { text, about }));
}
