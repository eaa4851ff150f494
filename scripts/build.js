// Bundles the three packages into dist/, so that the installed package has no runtime dependencies.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { notices } from './notices.js';

// Bundled CommonJS (pino, typescript) expects these three names.
const commonJsGlobals = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url), __filename = import.meta.filename, __dirname = import.meta.dirname;`;

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    ralph: 'packages/cli/src/main.ts',
    index: 'packages/metrics/src/library.ts',
    metrics: 'packages/metrics/src/index.ts',
    advice: 'packages/metrics/src/advice.ts',
    thread: 'packages/metrics/src/thread/thread.ts',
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

// Only what the two entry points lead to: the rest imports packages that users do not have.
const published = new Set(['core', 'metrics'].map((name) => join('dist/types', name, 'src/index.d.ts')));
for (const path of published) {
  const text = readFileSync(path, 'utf8');
  for (const [, name] of text.matchAll(/(?:from |import\()['"]([^'"]+)['"]/g)) {
    if (name.startsWith('.')) published.add(join(dirname(path), name.replace(/\.js$/, '.d.ts')));
    else if (name !== '@ralph/core') throw new Error(`${path} is public, so it must not import ${name}.`);
  }
  // Workspace names do not exist after install; the package's own name does.
  writeFileSync(path, text.replace(/(['"])@ralph\/core\1/g, "'ralph-converge'"));
}
for (const name of readdirSync('dist/types', { recursive: true, encoding: 'utf8' })) {
  if (name.endsWith('.d.ts') && !published.has(join('dist/types', name))) rmSync(join('dist/types', name));
}
