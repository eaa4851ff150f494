import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { BUILD_RULES } from '../../packages/metrics/src/guards/build/index.ts';
import { RULER_RULES } from '../../packages/metrics/src/guards/ruler/index.ts';
import { SCOPE_RULES } from '../../packages/metrics/src/guards/scope/index.ts';
import { SHORTCUTS_RULES } from '../../packages/metrics/src/guards/shortcuts/index.ts';
import { SUPPRESSIONS_RULES } from '../../packages/metrics/src/guards/suppressions/index.ts';
import { TYPES_RULES } from '../../packages/metrics/src/guards/types/index.ts';

const RULES = [BUILD_RULES, RULER_RULES, SCOPE_RULES, SUPPRESSIONS_RULES, TYPES_RULES, SHORTCUTS_RULES].flat();
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

it('lists every rule in the manual with its effect, and no other', () => {
  const rows = [...read('docs/guards.md').matchAll(/^\| `(\w+\/[\w-]+)` +\| (\w+)/gm)];
  expect(rows.map(([, name, effect]) => `${name} ${effect}`).sort()).toEqual(
    RULES.map(({ name, effect }) => `${name} ${effect}`).sort(),
  );
});

it('keeps each rule in the file that its name gives', () => {
  for (const { name } of RULES) expect(read(`packages/metrics/src/guards/${name}.ts`)).toContain(`name: '${name}'`);
});
