import { biome } from '../lint/biome.js';
import { eslint } from '../lint/eslint.js';
import { oxlint } from '../lint/oxlint.js';
import { sarif } from '../lint/sarif.js';
import { jest } from '../tests/jest.js';
import { junit } from '../tests/junit.js';
import { nodeTest } from '../tests/node-test.js';
import { vitest } from '../tests/vitest.js';
import type { OutputFormat } from './format.js';
import { lines } from './lines.js';
import type { Format } from './names.js';
import { number } from './number.js';
import { tsc } from './tsc.js';

export const CATALOGUE: Readonly<Record<Format, OutputFormat>> = {
  tsc,
  vitest,
  jest,
  'node-test': nodeTest,
  junit,
  eslint,
  biome,
  oxlint,
  sarif,
  lines,
  number,
};

export function countsTests(format: Format | undefined): boolean {
  return format !== undefined && CATALOGUE[format].subject === 'tests';
}
