import { dirname, join, resolve } from 'node:path';
import { MB, parseJson, readText } from '@ralph/core/base';
import type { TsConfigJsonResolved as Config } from 'get-tsconfig';
import * as z from 'zod';
import type { CommandStep } from '../../contracts/command.js';
import { invalid, notice, type ReadingProblem } from '../../contracts/format.js';
import type { Measured } from '../../contracts/tool.js';
import { valuesOf } from '../../shell/arguments.js';
import { foldersUp } from '../../shell/packages.js';
import { isFile } from '../../shell/places.js';

const IDLE_FLAGS = /^(--(listFilesOnly|showConfig|version|help|init|all|clean|dry)|-h)$/i;

/** Where the command line or a tsconfig shows that the compiler left code unchecked, which its output never does. */
export async function compilerProblems(
  compilers: readonly CommandStep[],
  { run: { title }, format, count, checkers }: Measured,
): Promise<ReadingProblem[]> {
  if (format ? format !== 'tsc' : checkers.some((step) => !compilers.includes(step))) return [];
  const value = count.findings.length;
  const reasons: string[] = [];
  for (const step of compilers) {
    // Most readings have errors from one plain run, which proves that it checked.
    const configs = value === 0 || builds(step) || compilers.length > 1 ? await configsOf(step) : [];
    const stop = value > 0 && whyStopped(step, configs);
    if (stop)
      return [
        invalid(`${title} skips the projects that depend on one with errors, which hides their findings. ${stop}`),
      ];
    const idle = whyIdle(step, configs);
    if (idle) reasons.push(idle);
  }
  const [reason] = reasons;
  if (!reason) return [];
  if (value > 0 || reasons.length < compilers.length) return [notice(`A part of ${title} checks nothing: ${reason}`)];
  return [invalid(`${title} checked nothing, so its zero is false: ${reason}`)];
}

function whyIdle(step: CommandStep, configs: readonly Config[]): string | undefined {
  const flag = step.args.find((arg) => IDLE_FLAGS.test(arg) || (arg === '-v' && !builds(step)));
  if (flag) return `it passes \`${flag}\`. Remove that flag.`;
  const noCheck = switchOf(step, '--nocheck');
  if (noCheck) return 'it passes `--noCheck`. Remove that flag.';
  if (configs.length === 0) return undefined;
  const working = configs.filter((config) => !isSolution(config));
  if (working.length === 0 && !builds(step))
    return 'its tsconfig only refers to other projects. Add `-b` to check them.';
  if (working.length === 0) return 'its tsconfig includes no file. Name the files to check.';
  const isOff = noCheck === undefined && working.every(({ compilerOptions }) => compilerOptions?.noCheck);
  return isOff
    ? 'its tsconfig, or one that it extends, sets `noCheck`. Remove that, or pass `--noCheck false`.'
    : undefined;
}

function whyStopped(step: CommandStep, configs: readonly Config[]): string | undefined {
  if (!builds(step)) return undefined;
  if (switchOf(step, '--stopbuildonerrors')) return 'Remove `--stopBuildOnErrors`.';
  if (!configs.some((config) => !isSolution(config) && config.references?.length)) return undefined;
  const version = compilerVersion(step);
  if (!/^([34]\.|5\.[0-5]\.)/.test(version)) return undefined;
  return `TypeScript ${version} always does so. Upgrade to 5.6 or later, or converge one project at a time, upstream first.`;
}

function builds({ program, args }: CommandStep): boolean {
  return program === 'nuxt' || args.includes('-b') || args.includes('--build');
}

function isSolution({ files, include }: Config): boolean {
  return (files !== undefined || include !== undefined) && !files?.length && !include?.length;
}

/** The compiler ignores the case of a flag, and lets `true` or `false` follow it. */
function switchOf({ args }: CommandStep, flag: string): boolean | undefined {
  const index = args.findLastIndex((arg) => arg.toLowerCase() === flag);
  return index < 0 ? undefined : args[index + 1] !== 'false';
}

/** The tsconfig files that a step compiles, with what they extend. Empty if one cannot be read: the compiler says why. */
async function configsOf(step: CommandStep): Promise<Config[]> {
  const paths = new Set(startingConfigs(step));
  if (paths.size === 0) return [];
  const { parseTsconfig } = await import('get-tsconfig');
  const configs: Config[] = [];
  try {
    for (const path of paths) {
      const config = parseTsconfig(path);
      configs.push(config);
      const references = builds(step) ? (config.references ?? []) : [];
      for (const reference of references) paths.add(configAt(resolve(dirname(path), reference.path)));
    }
  } catch {
    return [];
  }
  return configs;
}

function startingConfigs(step: CommandStep): string[] {
  const { args, cwd } = step;
  // Source files on the command line take the place of a tsconfig.
  if (args.some((arg) => /\.([cm]?[jt]sx?|vue)$/.test(arg))) return [];
  const at = (path: string): string => configAt(resolve(cwd, path));
  const named = builds(step) ? args.map(at).filter(isFile) : valuesOf(args, '-p', '--project').map(at);
  return named.length > 0 ? named : foldersUp(cwd).map(at).filter(isFile).slice(0, 1);
}

function configAt(path: string): string {
  return path.endsWith('.json') ? path : join(path, 'tsconfig.json');
}

function compilerVersion({ written, cwd }: CommandStep): string {
  const beside = /[\\/]bin[\\/]tsc$/.test(written) ? [resolve(cwd, written, '../../../package.json')] : [];
  const installed = foldersUp(cwd).map((folder) => join(folder, 'node_modules/typescript/package.json'));
  const manifest = [...beside, ...installed].find(isFile);
  const text = manifest && readText(manifest, MB);
  return z.object({ version: z.string() }).safeParse(parseJson(text ?? '')).data?.version ?? '';
}
