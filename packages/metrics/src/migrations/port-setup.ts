// Gives a package that has no TypeScript a compiler. What is built lands beside its source, under the name that the
// JavaScript had, so that entry points, deep imports and tests keep their paths.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Context, RalphError } from '@ralph/core';
import { excerpt, indent, isInside, parseJson, readText } from '@ralph/core/base';
import { type Chore, describeEnding, outputOf, succeeded } from '@ralph/core/internal';
import * as z from 'zod';
import { stemOf } from '../attempt/paths.js';
import { packageManagerAt } from '../goals/commands.js';
import { isComponent, isTypeScript } from '../languages/index.js';
import { foldersUp, workspaceAround } from '../shell/packages.js';
import { isFile } from '../shell/places.js';
import type { OwnFile } from './migration.js';

const Texts = z.record(z.string(), z.string()).optional();
const Manifest = z.looseObject({ scripts: Texts, dependencies: Texts, devDependencies: Texts });
type Manifest = z.infer<typeof Manifest>;

/** The last major version whose API Ralph can load, and the types of the oldest Node that is still kept up. */
const VERSIONS = { typescript: '6', '@types/node': '22' };
/** Each writes package.json and the lockfile, and runs no script. */
const ADD: Record<string, string[]> = {
  npm: [
    'install',
    '--save-dev',
    '--package-lock',
    '--package-lock-only',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  ],
  pnpm: ['add', '--save-dev', '--lockfile-only', '--ignore-scripts', '--ignore-workspace-root-check'],
  yarn: ['add', '--dev'],
  bun: ['add', '--dev', '--lockfile-only', '--ignore-scripts'],
};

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
  writeFileSync(join(cwd, 'tsconfig.json'), tsconfigOf(tops, isBundled, emits));
  writeScripts(cwd, text, manifest, emits);
  if (emits) ignoreOutput(cwd, tops, manifest);
  const added = await addPackages(manifest, context);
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

/** `tops` are the folders that hold the sources, each with a slash, and the sources that lie in none. */
function tsconfigOf(tops: readonly string[], isBundled: boolean, emits: boolean): string {
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module: isBundled ? 'preserve' : 'nodenext',
    ...(emits ? { declaration: true } : { noEmit: true, allowJs: true, jsx: 'preserve' }),
    // A field that is only declared must not become one that is set to undefined.
    useDefineForClassFields: false,
    skipLibCheck: true,
    types: ['node'],
  };
  const include = [
    ...tops.map((top) => (top.endsWith('/') ? top.slice(0, -1) : top.replace(/js(x?)$/, 'ts$1'))),
    'types',
  ];
  // With `references`, tsc does not mind that there is no TypeScript yet.
  return `${JSON.stringify({ compilerOptions, include, references: [] }, undefined, 2)}\n`;
}

function writeScripts(cwd: string, text: string, manifest: Manifest, emits: boolean): void {
  const scripts = { ...manifest.scripts };
  const first = (name: string): void => {
    scripts[name] = scripts[name] ? `tsc && ${scripts[name]}` : 'tsc';
  };
  if (!emits) scripts.typecheck ??= 'tsc';
  for (const name of emits ? ['test', 'start'] : []) if (scripts[name]) first(name);
  for (const name of emits ? ['build', ...(manifest.private === true ? [] : ['prepack'])] : []) first(name);
  // The schema moves the fields that it knows to the front.
  const whole = { ...z.record(z.string(), z.unknown()).parse(parseJson(text)), scripts };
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

async function addPackages({ dependencies, devDependencies }: Manifest, context: Context): Promise<string[]> {
  const { cwd } = context;
  const missing = Object.entries(VERSIONS).filter(([name]) => !dependencies?.[name] && !devDependencies?.[name]);
  if (missing.length === 0) return [];
  const manager = packageManagerAt(cwd);
  const line = [manager, ...(ADD[manager] ?? []), ...missing.map((each) => each.join('@'))].join(' ');
  const result = await context.run(line, { env: { YARN_ENABLE_SCRIPTS: 'false' } });
  if (!succeeded(result))
    throw new RalphError(
      'setup-failed',
      `Could not set up TypeScript: \`${line}\` ${describeEnding(result)}:\n${indent(excerpt(outputOf(result), 1200))}\nMend that, or install TypeScript and commit a tsconfig.json yourself.`,
    );
  // Clones install from the lockfile, so it must be committed, and what they install must not be.
  if (manager === 'npm' && (await ignoredAmong(['package-lock.json'], context)).length > 0)
    ignore(cwd, ['!/package-lock.json']);
  if ((await ignoredAmong(['node_modules/'], context)).length === 0) ignore(cwd, ['node_modules/']);
  return missing.map(([name]) => name);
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
