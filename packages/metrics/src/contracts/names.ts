import { RalphError } from '@ralph/core';
import { closest } from '@ralph/core/base';

export const FORMATS = [
  'tsc',
  'vitest',
  'jest',
  'node-test',
  'junit',
  'eslint',
  'biome',
  'oxlint',
  'cargo',
  'cargo-test',
  'go-test',
  'golangci-lint',
  'pytest',
  'pyright',
  'mocha',
  'svelte-check',
  'angular',
  'stylelint',
  'knip',
  'sarif',
  'lines',
  'number',
] as const;

/** How a command's output is read. Later releases may add formats. */
export type Format = (typeof FORMATS)[number];

export function formatNamed(name: string): Format {
  const format = FORMATS.find((known) => known === name);
  if (format) return format;
  const near = closest(name, FORMATS);
  throw new RalphError(
    'invalid-option',
    `There is no format "${name}". ${near ? `Did you mean ${near}? ` : ''}The formats are ${FORMATS.join(', ')}.`,
  );
}
