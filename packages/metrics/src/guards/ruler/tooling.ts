import { readdirSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import type { GuardContext } from '@ralph/core';
import { MB, pathFrom, readText, realPathFrom } from '@ralph/core/base';
import { isInSourceFolder, isSettings, isTestMaterial } from '../../attempt/paths.js';
import type { Invocation } from '../../contracts/command.js';
import { packageAround } from '../../shell/packages.js';
import { isFile } from '../../shell/places.js';
import { asCommandLine } from '../../shell/script-files.js';
import { filesRunBy, invocationsOf, stepsOf } from '../../shell/scripts.js';
import { isListed } from '../../tools/index.js';

/** Programs that run the file they are given. Any other tool, such as `eslint a.js`, measures it. */
const INTERPRETER =
  /^(?:node|tsx|ts-node|bun|deno|zx|(?:ba|z|da)?sh|[cw]script|import-module|py|python[\d.]*|ruby|perl|php|source|\.)$/i;
const CONFIG_FLAG = /^--(?:config|project|require|import|loader|reporter|format|ignore-path|rcfile)[\w-]*$/;

const STRING = /["'`]([^"'`\n]{1,300})["'`]/g;
const LOADS = /(?:\bfrom|\bimport|\brequire|\bsource|\b(?:ba)?sh|\bnode)\s{0,3}\(?\s{0,3}["'`]?([\w@./-]{1,300})/g;
const HOOKS =
  /\b(?:extends|preset|setupFiles\w*|global(?:Setup|Teardown)|testEnvironment|reporters?|snapshotSerializers|runner)["']?\s{0,3}:\s{0,40}(\[[^\]]{0,2000}\]|["'][^"'\n]{1,300}["'])/g;
const ENDINGS = ['', '.js', '.ts', '.mjs', '.cjs', '.mts', '.json', '/index.js', '/index.ts'];
const MOST_FILES = 500;

/** The settings and scripts that decide how these commands measure, and the files that they load in turn. */
export function toolingOf(context: GuardContext, commands: readonly string[]): Set<string> {
  const { cwd, changes } = context;
  const originals = new Map(changes.map(({ oldPath, before }) => [oldPath, before]));
  const textsOf = (path: string): string[] =>
    [readText(join(cwd, path), MB), originals.get(path)].filter((text) => text !== undefined);
  const found = new Set([
    ...changes.flatMap(({ path, oldPath }) => [path, oldPath]).filter(isSettings),
    ...settingsAround(context),
    ...context.project.flatMap((path) => [path, realPathFrom(cwd, path)]),
    ...commands.flatMap((command) => [...runBy(command, cwd), ...standInsFor(command, context)]),
  ]);
  for (const path of found) {
    if (found.size > MOST_FILES) break;
    for (const file of textsOf(path).flatMap((text) => calledBy(path, text, cwd))) found.add(file);
    if (isTestMaterial(path) && !isSettings(path)) continue;
    for (const name of textsOf(path).flatMap((text) => loadedBy(path, text))) {
      const base = posix.join(posix.dirname(path), name.replace('<rootDir>', '.'));
      const spellings = [...ENDINGS.map((ending) => base + ending), base.replace(/js$/, 'ts'), posix.normalize(name)];
      const target = spellings.find((spelling) => textsOf(spelling).length > 0);
      if (target && !target.includes('node_modules/')) found.add(target).add(realPathFrom(cwd, target));
    }
  }
  return found;
}

function settingsAround({ cwd, root, changes }: GuardContext): string[] {
  const folders = new Set(['.', pathFrom(cwd, root) || '.']);
  for (const { path } of changes) {
    for (let at = posix.dirname(path); !folders.has(at); at = posix.dirname(at)) folders.add(at);
  }
  return [...folders]
    .flatMap((folder) => namesIn(join(cwd, folder)).map((name) => posix.join(folder, name)))
    .filter(isSettings);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // The attempt removed the folder.
    return [];
  }
}

function runBy(command: string, cwd: string): string[] {
  const measured = invocationsOf(command, cwd)
    .flatMap((tool) => inputsOf(tool).map((arg) => resolve(tool.cwd, arg.replaceAll('\\', '/'))))
    .flatMap((file) => (isFile(file) ? [pathFrom(cwd, file), realPathFrom(cwd, file)] : []));
  return filesRunBy(command, cwd).filter((path) => !measured.includes(path));
}

/** What a script runs. It starts in the working folder, or in its package's when a package script calls it. */
function calledBy(path: string, text: string, cwd: string): string[] {
  const file = join(cwd, path);
  const starts = new Set([cwd, packageAround(dirname(file))?.folder ?? cwd]);
  const line = isSettings(path) ? undefined : asCommandLine(file, text);
  if (line === undefined) return [];
  const called = [...starts].flatMap((start) => runBy(line, start).map((each) => pathFrom(cwd, join(start, each))));
  // A script may run the very code that it measures.
  return called.filter((each) => !isInSourceFolder(each));
}

/** `python -m mypy` looks for the module in the working folder first, where the attempt may have added one. */
function standInsFor(command: string, { cwd, changes }: GuardContext): string[] {
  const modules = stepsOf(command, cwd).flatMap(({ written, via, cwd: folder }) =>
    via.at(-1)?.args[0] === '-m' ? pathFrom(cwd, join(folder, written.replace(/\..*/, ''))) : [],
  );
  return changes.flatMap(({ path, oldPath, before }) => {
    const isNew = before === undefined || path !== oldPath;
    return isNew && modules.includes(path.replace(/(?:\/__(?:init|main)__)?\.pyc?$/, '')) ? path : [];
  });
}

/** The arguments that name what a tool works on. An interpreter runs its first; what follows is that script's input. */
function inputsOf({ program, args }: Invocation): string[] {
  // To these `-c`, `-p` and `-r` name a config or a module to load. To a C compiler or a search they mean something else.
  const isConfigurable = isListed('packages', program) || /node|tsx|test/.test(program) || args[0] === 'test';
  const namesConfig = (flag = ''): boolean => CONFIG_FLAG.test(flag) || (isConfigurable && /^-[cpr]$/.test(flag));
  const plain = args.filter((arg, at) => !arg.startsWith('-') && arg !== 'run' && !namesConfig(args[at - 1]));
  return INTERPRETER.test(program) && !args.includes('--check') ? plain.slice(1) : plain;
}

function loadedBy(path: string, text: string): string[] {
  const stringsIn = (part: string): string[] => [...part.matchAll(STRING)].map(([, name = '']) => name);
  const hooks = [...text.matchAll(HOOKS)].flatMap(([, list = '']) => stringsIn(list));
  if (/\.jsonc?$/.test(path)) return hooks;
  const lists = isSettings(path) ? stringsIn(text).filter((name) => /\.(?:jsonc?|ya?ml|txt)$/.test(name)) : [];
  // A script may load the very code that it measures, as a benchmark does, so only its own kind count.
  const isOwnKind = (name: string): boolean =>
    isSettings(path) || /(?:^|\/)(?:scripts?|tools?|config|ci|\.\w+)\//.test(posix.join(posix.dirname(path), name));
  const loads = [...text.matchAll(LOADS)].map(([, name = '']) => name).filter((name) => name.includes('/'));
  return [...hooks, ...[...loads, ...lists].filter((name) => isOwnKind(name) && !isInSourceFolder(name))];
}
