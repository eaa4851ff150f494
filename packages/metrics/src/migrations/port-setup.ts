// Gives a package that has no TypeScript a compiler. What is built lands beside its source, under the name that the
// JavaScript had, so that entry points, deep imports and tests keep their paths.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Context, RalphError } from '@ralph/core';
import { isInside, parseJson, pathFrom, readText } from '@ralph/core/base';
import type { Chore } from '@ralph/core/internal';
import * as z from 'zod';
import { stemOf } from '../attempt/paths.js';
import { isComponent, isTypeScript } from '../languages/index.js';
import { foldersUp, workspaceAround } from '../shell/packages.js';
import { isFile } from '../shell/places.js';
import { compilerFor } from '../typescript/compiler.js';
import { compilerPath } from '../typescript/disk.js';
import { readProject } from '../typescript/projects.js';
import { updateLockfile } from '../upgrade/lock.js';
import type { OwnFile } from './migration.js';
import { whyOptionsAreUnknown } from './programs.js';

const Texts = z.record(z.string(), z.string()).optional();
const Manifest = z.looseObject({ scripts: Texts, dependencies: Texts, devDependencies: Texts });
type Manifest = z.infer<typeof Manifest>;
type Aliases = Record<string, string[]>;

/** The last major version whose API Ralph can load, and the types of the oldest Node that is still kept up. */
const VERSIONS = { '@types/node': '^22.0.0', typescript: '^6.0.0' };
const LOCKFILES = ['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'];

/** Says what it did. Undefined where there is a tsconfig already, or nothing to convert. */
export async function setUpCompiler(sources: readonly OwnFile[], context: Context): Promise<string | undefined> {
  const { cwd, root } = context;
  const members = (workspaceAround(cwd)?.members ?? []).map(({ folder }) => folder).filter((it) => isInside(cwd, it));
  const homes = [...foldersUp(cwd).filter((folder) => isInside(root, folder)), ...members];
  if (sources.length === 0 || homes.some((folder) => isFile(join(folder, 'tsconfig.json')))) return undefined;
  const text = readText(join(cwd, 'package.json')) ?? '';
  const manifest = Manifest.safeParse(parseJson(text)).data;
  if (!manifest || members.some((folder) => folder !== cwd))
    throw new RalphError(
      'invalid-option',
      'The goal javascript sets up TypeScript for one package. Run it in a folder with a package.json that is no workspace root, or commit a tsconfig.json.',
    );

  const needsBundler = sources.some(({ path }) => isComponent(path) || path.endsWith('x'));
  const hasLooseModules = manifest.type !== 'module' && sources.some(isLooseModule);
  const isBundled = needsBundler || hasLooseModules;
  const emits = !needsBundler && !(isBundled && manifest.private === true);
  const tops = [...new Set(sources.map(({ path }) => path.replace(/\/.*/, '/')))];
  const missing = Object.entries(VERSIONS).filter(
    ([name]) => !manifest.dependencies?.[name] && !manifest.devDependencies?.[name],
  );
  const added = missing.map(([name]) => name);
  writeFileSync(join(cwd, 'tsconfig.json'), tsconfigOf(tops, isBundled, emits, await aliasesOf(context)));
  writeManifest(cwd, text, {
    scripts: scriptsOf(manifest, emits),
    ...(missing.length > 0 && {
      devDependencies: sorted([...Object.entries(manifest.devDependencies ?? {}), ...missing]),
    }),
  });
  if (emits) ignoreOutput(cwd, tops, manifest);
  if (missing.length > 0) await lockPackages(context);
  return [
    `It adds a strict tsconfig.json${added.length > 0 ? `, and ${added.join(' and ')} with the lockfile` : ''}.`,
    emits
      ? 'tsc writes JavaScript and declarations beside each source, where git ignores them, so every path stays as it is. The scripts run it first.'
      : 'tsc only checks, in the script `typecheck`, and the bundler goes on building.',
  ].join(' ');
}

function isLooseModule({ path, text }: OwnFile): boolean {
  return path.endsWith('.js') && /^(?:import\s.*\bfrom\b|export\s)/m.test(text);
}

/** Bundlers take their aliases from tsconfig.json once there is one, so it must repeat those of jsconfig.json. */
async function aliasesOf(context: Context): Promise<Aliases | undefined> {
  const { cwd } = context;
  const config = compilerPath(cwd, 'jsconfig.json');
  if (!isFile(config)) return undefined;
  const ts = await compilerFor(context);
  const project = readProject(ts, { config, flags: {} });
  const problem = whyOptionsAreUnknown(ts, project, cwd);
  if (problem) throw new RalphError('setup-failed', `Could not set up TypeScript. ${problem}`);
  const { paths, baseUrl, pathsBasePath } = project.parsed.options;
  const base = baseUrl ?? pathsBasePath;
  if (typeof base !== 'string') return undefined;
  // TypeScript 6 deprecates `baseUrl`, for which the pattern `*` stands in.
  const patterns = Object.entries({ ...(baseUrl && { '*': ['*'] }), ...paths });
  return Object.fromEntries(
    patterns.map(([name, targets]) => [name, targets.map((to) => `./${pathFrom(cwd, compilerPath(base, to))}`)]),
  );
}

/** `tops` are the folders that hold the sources, each with a slash, and the sources that lie in none. */
function tsconfigOf(tops: readonly string[], isBundled: boolean, emits: boolean, paths: Aliases | undefined): string {
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module: isBundled ? 'preserve' : 'nodenext',
    ...(emits ? { declaration: true } : { noEmit: true, allowJs: true, jsx: 'preserve' }),
    // A field that is only declared must not become one that is set to undefined.
    useDefineForClassFields: false,
    skipLibCheck: true,
    types: ['node'],
    paths,
  };
  const include = [
    ...tops.map((top) => (top.endsWith('/') ? top.slice(0, -1) : top.replace(/js(x?)$/, 'ts$1'))),
    'types',
  ];
  // With `references`, tsc does not mind that there is no TypeScript yet.
  return `${JSON.stringify({ compilerOptions, include, references: [] }, undefined, 2)}\n`;
}

function scriptsOf(manifest: Manifest, emits: boolean): Manifest['scripts'] {
  const scripts = { ...manifest.scripts };
  const first = (name: string): void => {
    scripts[name] = scripts[name] ? `tsc && ${scripts[name]}` : 'tsc';
  };
  if (!emits) scripts.typecheck ??= 'tsc';
  for (const name of emits ? ['test', 'start'] : []) if (scripts[name]) first(name);
  for (const name of emits ? ['build', ...(manifest.private === true ? [] : ['prepack'])] : []) first(name);
  return scripts;
}

/** Package managers keep dependencies in this order, and would rewrite any other. */
function sorted(entries: readonly [string, string][]): Record<string, string> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => a.localeCompare(b, 'en')));
}

function writeManifest(cwd: string, text: string, fields: Manifest): void {
  // The schema moves the fields that it knows to the front.
  const whole = { ...z.record(z.string(), z.unknown()).parse(parseJson(text)), ...fields };
  const json = `${JSON.stringify(whole, undefined, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`;
  writeFileSync(join(cwd, 'package.json'), text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json);
}

function ignoreOutput(cwd: string, tops: readonly string[], { files, private: isPrivate }: Manifest): void {
  const old = readText(join(cwd, '.gitignore')) ?? '';
  // Without either, npm would leave out of the package all that git ignores.
  if (!files && isPrivate !== true && !isFile(join(cwd, '.npmignore'))) writeFileSync(join(cwd, '.npmignore'), old);
  const outputs = tops.flatMap((top) =>
    top.endsWith('/')
      ? ['js', 'mjs', 'cjs', 'd.ts', 'd.mts', 'd.cts'].map((ending) => `/${top}**/*.${ending}`)
      : [`/${top}`, `/${top.replace(/\.([cm]?)js$/, '.d.$1ts')}`],
  );
  const tests = tops.some((top) => top.endsWith('/')) ? ['!*.test.*', '!*.spec.*', '!**/__tests__/**/*.js'] : [];
  ignore(cwd, ['# Built by tsc', ...outputs, ...tests]);
}

function ignore(cwd: string, lines: readonly string[]): void {
  const old = readText(join(cwd, '.gitignore'))?.trimEnd();
  writeFileSync(join(cwd, '.gitignore'), `${old ? `${old}\n\n` : ''}${lines.join('\n')}\n`);
}

async function lockPackages(context: Context): Promise<void> {
  const { cwd } = context;
  const remedy = 'Mend that, or install TypeScript and commit a tsconfig.json yourself.';
  await updateLockfile(context, 'set up TypeScript', remedy);
  // Clones install from the lockfile, so it must be committed, and what they install must not be.
  for (const name of await ignoredAmong(LOCKFILES, context)) if (isFile(join(cwd, name))) ignore(cwd, [`!/${name}`]);
  if ((await ignoredAmong(['node_modules/'], context)).length === 0) ignore(cwd, ['node_modules/']);
}

async function ignoredAmong(paths: readonly string[], context: Context): Promise<string[]> {
  const { stdout } = await context.run([
    'git',
    '-c',
    'core.quotePath=false',
    'check-ignore',
    '--no-index',
    '--',
    ...paths,
  ]);
  return stdout.split(/\r?\n/).filter(Boolean);
}

/** An agent that builds its work brings back each file that it renamed, and git still tracks those. */
export const dropOutput: Chore = {
  name: 'drop what tsc built',
  async run(context) {
    const outputs = context.changes
      .filter(({ path, oldPath, before }) => isTypeScript(path) && (before === undefined || path !== oldPath))
      .flatMap(({ path }) =>
        ['js', 'd.ts'].map(
          (ending) => `${stemOf(path)}.${ending.replace(/[jt]s/, `${/\.([cm])ts$/.exec(path)?.[1] ?? ''}$&`)}`,
        ),
      )
      .filter((path) => isFile(join(context.cwd, path)));
    return new Map((outputs.length > 0 ? await ignoredAmong(outputs, context) : []).map((path) => [path, undefined]));
  },
};
