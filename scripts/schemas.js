// Writes schemas/ from the zod schemas that Ralph itself validates with.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';

const folder = mkdtempSync(join(tmpdir(), 'ralph-schemas-'));
try {
  const outfile = join(folder, 'schemas.cjs');
  await build({
    entryPoints: ['packages/cli/src/config/json-schemas.ts'],
    outfile,
    bundle: true,
    platform: 'node',
    logLevel: 'error',
  });
  mkdirSync('schemas', { recursive: true });
  for (const [name, schema] of Object.entries(createRequire(import.meta.url)(outfile).jsonSchemas()))
    writeFileSync(join('schemas', name), `${JSON.stringify(schema, null, 2)}\n`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
