// Bundles the three packages into dist/, so that the installed package has no runtime dependencies.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { notices } from './notices.js';

// Bundled CommonJS (pino, typescript) expects these three names.
const commonJsGlobals = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url), __filename = import.meta.filename, __dirname = import.meta.dirname;`;

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    ralph: 'packages/cli/src/main.ts',
    index: 'packages/core/src/index.ts',
    metrics: 'packages/metrics/src/index.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  metafile: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  banner: { js: commonJsGlobals },
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices(Object.keys(metafile.inputs)));

// The bundled compiler looks for its standard library beside itself.
const library = 'packages/metrics/node_modules/typescript/lib';
for (const name of readdirSync(library)) {
  if (/^lib\..*d\.ts$/.test(name)) copyFileSync(join(library, name), join('dist', name));
}

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json'], { stdio: 'inherit' });

// Workspace names do not exist after install; the package's own name does.
for (const name of readdirSync('dist/types', { recursive: true, encoding: 'utf8' })) {
  if (!name.endsWith('.d.ts')) continue;
  const path = join('dist/types', name);
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll("'@ralph/core'", "'ralph-converge'"));
}
