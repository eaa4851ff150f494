import { relative } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { filesRunBy, invocationsOf } from '../../packages/metrics/src/shell/scripts.ts';
import { temporaryFolder } from '../support/folder.js';

const manifest = (scripts, more) => JSON.stringify({ scripts, ...more });
const PROJECT = {
  '.git/HEAD': '',
  'package.json': manifest(
    {
      pretypes: 'node scripts/generate.js',
      types: 'cross-env CI=1 tsc -p tsconfig.app.json',
      'lint:js': 'eslint --config=lint.config.js .',
      'lint:css': 'stylelint "**/*.css"',
      lint: 'run-s "lint:*"',
      test: 'vitest run',
      again: 'npm run again && biome ci',
    },
    { workspaces: ['packages/*'] },
  ),
  'pnpm-workspace.yaml': "packages:\n  - 'apps/**' # sites\n  - '!apps/old'\ncatalog:\n  a: 1\n",
  'packages/a/package.json': manifest({ check: 'tsc' }, { name: '@x/a' }),
  'packages/b/package.json': manifest({}, { name: '@x/b' }),
  'apps/web/site/package.json': manifest({ check: 'nuxi typecheck' }, { name: 'site' }),
  'apps/old/package.json': manifest({ check: 'flow' }, { name: 'old' }),
  'scripts/generate.js': '',
  'scripts/check.sh': '#!/bin/sh\ncd "$(dirname "$0")/.."\nnpx tsc \\\n  --noEmit # types\n',
  'tsconfig.app.json': '{}',
  'lint.config.js': '',
  'node_modules/typescript/bin/tsc': '',
};
const EACH = ['apps/web/site: nuxt typecheck', 'packages/a: tsc'];

function tools(command) {
  const folder = temporaryFolder(PROJECT);
  return invocationsOf(command, folder).map(({ program, args, cwd }) => {
    const place = relative(folder, cwd).replaceAll('\\', '/');
    return `${place && `${place}: `}${[program, ...args].join(' ')}`;
  });
}

describe('the tools that a command line runs', () => {
  test.each([
    [
      'A=1 B="x y" tsc -b && eslint . 2>&1 | grep -c error > out; ruff',
      ['tsc -b', 'eslint .', 'grep -c error', 'ruff'],
    ],
    ['npx --yes -p typescript@5 tsc --noEmit', ['tsc --noEmit']],
    ['npx @biomejs/biome@2 lint', ['biome lint']],
    ['npx pnpm@10 dlx nuxi@latest typecheck', ['nuxt typecheck']],
    ['pnpm exec vue-tsc -b', ['vue-tsc -b']],
    ['npm exec -- tsc -p x', ['tsc -p x']],
    ['yarn tsc; bunx oxlint; bun test', ['tsc', 'oxlint', 'bun test']],
    ['node --max-old-space-size=8000 "node_modules/typescript/bin/tsc" -b', ['tsc -b']],
    ['node node_modules/vitest/vitest.mjs run', ['vitest run']],
    ['.\\node_modules\\.bin\\tsc.cmd -p a\\b', ['tsc -p a\\b']],
    ['node --test test/', ['node --test test/']],
    ['python3 -m mypy . && uv run ruff check', ['mypy .', 'ruff check']],
    ['(cd packages/a && tsc) && eslint', ['packages/a: tsc', 'eslint']],
    ['sh -c "tsc -b && jest"', ['tsc -b', 'jest']],
    ['npm run -s types -- --noEmit', ['node scripts/generate.js', 'tsc -p tsconfig.app.json --noEmit']],
    ['eslint $(git ls-files) --quiet', ['git ls-files', 'eslint $(git ls-files) --quiet']],
    ['npm t', ['vitest run']],
    ['pnpm lint', ['eslint --config=lint.config.js .', 'stylelint **/*.css']],
    ['concurrently -n a,b npm:test "tsc -b"', ['vitest run', 'tsc -b']],
    ['npm run again', ['biome ci']],
    ['pnpm -r --no-bail check', EACH],
    ['turbo run check --continue', EACH],
    ['npm run check --workspaces --if-present', EACH],
    ['yarn workspaces foreach -A run check', EACH],
    ['pnpm --filter a run check -b', ['packages/a: tsc -b']],
    ['pnpm --filter "!site" check', ['packages/a: tsc']],
    ['npm run check -w packages/a', ['packages/a: tsc']],
    ['yarn workspace site check', ['apps/web/site: nuxt typecheck']],
    ['pnpm -C packages/b exec tsc', ['packages/b: tsc']],
  ])('%s', (command, expected) => {
    expect(tools(command)).toEqual(expected);
  });

  test('a shell script is read', () => {
    expect(tools('./scripts/check.sh')).toEqual(['dirname $0', 'tsc --noEmit']);
  });

  test('any text gives a list of tools', () => {
    const folder = temporaryFolder(PROJECT);
    const words =
      'npm pnpm yarn npx turbo run-s sh -c run -r -w -- && | ( ) " \' \\ cd .. check lint \0 --filter ! ['.split(' ');
    const line = fc.array(fc.oneof(fc.constantFrom(...words), fc.string())).map((parts) => parts.join(' '));
    const holds = (command) => {
      for (const { program } of invocationsOf(command, folder)) expect(program).not.toMatch(/[\\/]/);
      for (const file of filesRunBy(command, folder)) expect(Object.keys(PROJECT)).toContain(file);
    };
    fc.assert(fc.property(line, holds), { seed: 1, numRuns: 500 });
  });
});

test('the files of a command are its scripts, configs and manifests, and no dependency', () => {
  const command = 'npm run types && yarn lint:js && sh scripts/check.sh && node node_modules/typescript/bin/tsc';
  expect(filesRunBy(command, temporaryFolder(PROJECT)).sort()).toEqual([
    'lint.config.js',
    'package.json',
    'scripts/check.sh',
    'scripts/generate.js',
    'tsconfig.app.json',
  ]);
});
