import type { OutputFormat } from '../contracts/format.js';
import type { Format } from '../contracts/names.js';
import { junit } from '../formats/junit.js';
import { lines } from '../formats/lines.js';
import { number } from '../formats/number.js';
import { sarif } from '../formats/sarif.js';
import { biome } from './biome.js';
import { eslint } from './eslint.js';
import { jest } from './jest.js';
import { nodeTest } from './node-test/index.js';
import { oxlint } from './oxlint.js';
import { tsc } from './tsc/output.js';
import { vitest } from './vitest.js';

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
