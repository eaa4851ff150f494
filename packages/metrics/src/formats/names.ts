export const FORMATS = [
  'tsc',
  'vitest',
  'jest',
  'node-test',
  'junit',
  'eslint',
  'biome',
  'oxlint',
  'sarif',
  'lines',
  'number',
] as const;

/** How a command's output is read. Later releases may add formats. */
export type Format = (typeof FORMATS)[number];
