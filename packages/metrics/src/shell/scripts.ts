import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isInside, pathFrom, realPathFrom } from '@ralph/core/base';
import type { CommandStep, Invocation, Joiner } from '../contracts/command.js';
import { type Launch, launchesOf } from './launchers.js';
import { foldersUp } from './packages.js';
import { parseShell } from './parse.js';
import { isFile } from './places.js';

/** Where in a command line the walk is. `asWritten`, `files` and `budget` are shared by the whole walk. */
interface Trail extends Pick<CommandStep, 'cwd' | 'launcher' | 'via' | 'env' | 'asWritten'> {
  /** The scripts that are being expanded, so that one which calls itself ends. */
  open: readonly string[];
  files: Set<string>;
  budget: { commands: number };
}

const ALIASES = new Map([
  ['nuxi', 'nuxt'],
  ['typescript', 'tsc'],
  ['tsgo', 'tsc'],
  ['native-preview', 'tsc'],
]);
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const CHANGES_FOLDER = /^(?:cd|chdir|pushd|(?:set|push)-location)$/i;
const SCRIPT_ENDINGS = ['.cmd', '.bat', '.ps1'];
const DEEPEST = 40;

/** The tools that a command line runs, in order, seen through the shell, launchers and package scripts. */
export function invocationsOf(command: string, cwd: string): Invocation[] {
  return stepsOf(command, cwd).map((step) => ({ program: step.program, args: step.args, cwd: step.cwd }));
}

export function stepsOf(command: string, cwd: string): CommandStep[] {
  return walkLine(command, [], startAt(cwd));
}

/** The repository's files that those command lines name or run, relative to `cwd`. Dependencies are left out. */
export function filesRunBy(command: string, cwd: string): string[] {
  const trail = startAt(cwd);
  walkLine(command, [], trail);
  const folders = foldersUp(cwd);
  const top = folders.find((folder) => existsSync(join(folder, '.git'))) ?? cwd;
  const files = [...trail.files]
    .filter((file) => isInside(top, file) && isFile(file))
    .flatMap((file) => [pathFrom(cwd, file), realPathFrom(cwd, file)]);
  return [...new Set(files)].filter((file) => !file.split('/').includes('node_modules'));
}

function startAt(cwd: string): Trail {
  return {
    cwd,
    launcher: [],
    via: [],
    env: {},
    asWritten: new Map(),
    open: [],
    files: new Set(),
    budget: { commands: 20_000 },
  };
}

/** `extra` goes to the last command, as the arguments of a package script do. */
function walkLine(line: string, extra: readonly string[], trail: Trail): CommandStep[] {
  const items = parseShell(line, trail.asWritten);
  const last = items.findLast(({ kind }) => kind === 'command');
  const outer: string[] = [];
  let { cwd } = trail;
  let isStrict = false;
  return items.flatMap((item) => {
    if (item.kind === 'open') outer.push(cwd);
    if (item.kind === 'close') cwd = outer.pop() ?? cwd;
    if (item.kind !== 'command') return [];
    // After `set -e` a script ends at the first command that fails.
    if (item.words[0] === 'set') isStrict ||= item.words.some((word) => /^-[a-z]*e/.test(word));
    const joiner = isStrict && item.joiner === ';' ? '&&' : item.joiner;
    if (!CHANGES_FOLDER.test(item.words[0] ?? '')) {
      return joined(walkWords(item === last ? [...item.words, ...extra] : item.words, { ...trail, cwd }), joiner);
    }
    // A folder that the shell has to compute is unknown; most often it is the one the script started in.
    const target = item.words.slice(1).at(-1) ?? '';
    if (!/[$`%~]/.test(target)) cwd = resolve(cwd, target.replaceAll('\\', '/'));
    return [];
  });
}

function walkWords(all: readonly string[], trail: Trail): CommandStep[] {
  const start = all.findIndex((word) => !ASSIGNMENT.test(word));
  if (start < 0 || trail.via.length > DEEPEST || trail.budget.commands-- <= 0) return [];
  const [written = '', ...args] = all.slice(start);
  const { cwd, launcher, via, asWritten } = trail;
  const env = { ...trail.env };
  for (const word of all.slice(0, start)) env[word.slice(0, word.indexOf('='))] = word.slice(word.indexOf('=') + 1);
  for (const word of all) trail.files.add(resolve(cwd, word.replace(/^[-\w]+=/, '').replaceAll('\\', '/')));
  // Windows adds an ending to the name of a program.
  for (const ending of SCRIPT_ENDINGS) trail.files.add(resolve(cwd, written.replaceAll('\\', '/') + ending));
  const invocation = { program: programOf(written), args, cwd };
  const launches = launchesOf(invocation.program, [written, ...args], cwd);
  if (!launches) return [{ ...invocation, written, launcher, joiner: ';', via, env, asWritten }];
  return launches.flatMap((launch) => {
    const isDirect = launch.kind === 'words' && launches.length === 1 && launch.cwd === cwd;
    const before = isDirect ? [...launcher, ...all.slice(start, all.length - launch.words.length)] : [];
    return walkLaunch(launch, { ...trail, env, launcher: before, via: [...via, invocation] });
  });
}

function walkLaunch(launch: Launch, trail: Trail): CommandStep[] {
  if (launch.kind === 'words') return walkWords(launch.words, { ...trail, cwd: launch.cwd });
  if (launch.kind === 'line') return walkLine(launch.line, [], { ...trail, cwd: launch.cwd });
  const { owner, name, args, stops } = launch;
  const id = `${owner.folder}\n${name}`;
  if (trail.open.includes(id)) return [];
  trail.files.add(join(owner.folder, 'package.json'));
  const inner = { ...trail, cwd: owner.folder, open: [...trail.open, id] };
  const [before, main, after] = [`pre${name}`, name, `post${name}`].map((each) =>
    walkLine(owner.scripts.get(each) ?? '', each === name ? args : [], inner),
  );
  return joined(
    [before, main, after].flatMap((steps = []) => joined(steps, '&&')),
    stops ? '&&' : ';',
  );
}

function joined(steps: readonly CommandStep[], joiner: Joiner): CommandStep[] {
  return steps.map((step, index) => (index === steps.length - 1 ? { ...step, joiner } : step));
}

function programOf(written: string): string {
  const path = written.replace(/(?<=.)@[^/\\]*$/, '').split(/[\\/]/);
  const file = (path.at(-1) ?? '').replace(/\.(cmd|exe|bat|ps1)$/i, '');
  const modules = path.lastIndexOf('node_modules');
  const bare = modules >= 0 || path.at(-2) === 'bin' ? file.replace(/\.[cm]?js$/, '') : file;
  // `node_modules/vitest/dist/cli.js` is known by its package.
  const owner = path[modules + (path[modules + 1]?.startsWith('@') ? 2 : 1)];
  const name = modules >= 0 && /^(cli|index|bin|main)$/.test(bare) ? (owner ?? bare) : bare;
  // To Windows, `NPX` and `Node.exe` are the same programs.
  const known = process.platform === 'win32' ? name.toLowerCase() : name;
  return ALIASES.get(known) ?? known;
}
