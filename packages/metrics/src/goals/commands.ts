import { join, relative } from 'node:path';
import { listFolder, parseJson, readText, shellWord } from '@ralph/core/base';
import * as z from 'zod';
import type { CommandStep } from '../contracts/command.js';
import type { OutputFormat } from '../contracts/format.js';
import type { Tool } from '../contracts/tool.js';
import { hasOption } from '../shell/arguments.js';
import { foldersUp, packageAround, workspaceAround } from '../shell/packages.js';
import { isFile } from '../shell/places.js';
import { stepsOf } from '../shell/scripts.js';
import { formatOf, TOOLS, toolOf } from '../tools/index.js';
import { tsc } from '../tools/tsc/index.js';

/** A checker that the project uses, and ways to run it, the likeliest first. Each way is one or more metrics. */
export interface Checker {
  name: string;
  subject: OutputFormat['subject'];
  ways: string[][];
}

const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const Manifest = z.object({ packageManager: z.string().regex(/^(npm|pnpm|yarn|bun)@/) });
/** Scripts that check and change nothing, by convention. */
const CHECKING_SCRIPT = /^(?:type-?check|check|lint|test|tsc)/;
/** With these a tool would edit the code, or never end. */
const NOT_FOR_A_METRIC = /^(?:--fix|--write|--apply|--apply-unsafe|--unsafe|--watch\w*|--ui|--update\w*|-u)$/;
const SUBJECTS = ['types', 'lint', 'tests', 'other'];
/** The checks of a project, with the usual names of their scripts. */
const ROLES = [
  { role: 'build', names: ['build'] },
  { role: 'typecheck', names: ['typecheck', 'type-check', 'check-types', 'tsc'], subject: 'types' },
  { role: 'test', names: ['test'], subject: 'tests' },
  { role: 'lint', names: ['lint'], subject: 'lint' },
];
const BUILDS = { 'Cargo.toml': 'cargo build', 'go.mod': 'go build ./...', Makefile: 'make' };

/** The package manager that the folder's project uses. */
export function packageManagerAt(cwd: string): string {
  for (const folder of foldersUp(cwd)) {
    const named = Manifest.safeParse(parseJson(readText(join(folder, 'package.json')) ?? '')).data?.packageManager;
    const found = named?.split('@')[0] ?? Object.entries(LOCKFILES).find(([name]) => isFile(join(folder, name)))?.[1];
    if (found) return found;
  }
  return 'npm';
}

/** From the package's scripts, from those of its workspace's members, and from the config files that lie about. */
export function checkersAt(cwd: string): Checker[] {
  const found = new Map<Tool, Checker>();
  const add = (step: CommandStep, way: string[]): void => {
    const tool = toolOf(step);
    const name = /^(?:cargo|go)$/.test(step.program) ? `${step.program} ${step.args[0]}` : step.program;
    const checker = found.get(tool) ?? { name, subject: tool.format?.subject ?? 'other', ways: [] };
    if (!checker.ways.some((known) => known.join() === way.join())) checker.ways.push(way);
    found.set(tool, checker);
  };
  const own = packageAround(cwd)?.folder === cwd ? scriptsOf(cwd, cwd) : [];
  for (const { step, whole } of own) if (whole) add(step, [whole]);
  for (const { step, builds } of own) {
    if (step.cwd !== cwd) continue;
    const line = alone(step, cwd);
    add(step, [[...builds.map((build) => alone(build, cwd, build.args)), line].join(' && ')]);
    add(step, [line]);
  }

  const members = (workspaceAround(cwd)?.members ?? []).filter(({ folder }) =>
    foldersUp(folder).slice(1).includes(cwd),
  );
  const inMembers = members.map(({ folder }) => scriptsOf(folder, cwd));
  for (const tool of new Set(inMembers.flat().map(({ step }) => toolOf(step)))) {
    const steps = inMembers.flatMap((each) => each.find(({ step }) => toolOf(step) === tool)?.step ?? []);
    if (steps[0])
      add(
        steps[0],
        steps.map((step) => alone(step, cwd)),
      );
  }

  for (const { tool, command } of configuredAt(cwd)) {
    const [step] = stepsOf(command, cwd);
    const hasOther = tool === tsc && !found.has(tsc) && [...found.values()].some(({ subject }) => subject === 'types');
    if (step && !hasOther) add(step, [alone(step, cwd, step.args)]);
  }
  const hasTests = [...found.values()].some(({ subject }) => subject === 'tests');
  if (!hasTests) for (const checker of unknownTests(cwd)) found.set({}, checker);
  return [...found.values()].sort((a, b) => SUBJECTS.indexOf(a.subject) - SUBJECTS.indexOf(b.subject));
}

/** A `test` script that ends with a runner which Ralph does not know. While it passes, it reads 0. */
function unknownTests(cwd: string): Checker[] {
  const own = packageAround(cwd);
  const line = `${packageManagerAt(cwd)} run test`;
  const steps = own?.folder === cwd && isReal(own.scripts.get('test')) ? stepsOf(line, cwd) : [];
  const runner = steps.findLast((step) => !toolOf(step).format && !toolOf(step).formatter);
  if (!runner || steps.some(({ args }) => args.some((arg) => NOT_FOR_A_METRIC.test(arg)))) return [];
  return [{ name: runner.program === 'node' ? 'test' : runner.program, subject: 'tests', ways: [[line]] }];
}

/** `npm init` leaves a test script that can only fail. */
function isReal(script = ''): boolean {
  return script !== '' && !script.includes('no test specified');
}

/** Under Yarn's Plug'n'Play there is no node_modules, and a package's programs exist only behind `yarn`. */
export function usesPlugAndPlay(cwd: string): boolean {
  return foldersUp(cwd).some((folder) => isFile(join(folder, '.pnp.cjs')));
}

/** The tools that the folder's config files choose, each with its usual command. */
function configuredAt(cwd: string): { tool: Tool; command: string }[] {
  const files = listFolder(cwd);
  const python: (string | undefined)[] = readText(join(cwd, 'pyproject.toml'))?.split(/\W/) ?? [];
  // Nuxt and Svelte projects have a tsconfig too, which plain tsc cannot check. So tsc comes last.
  return TOOLS.toSorted((a, b) => Number(a === tsc) - Number(b === tsc)).flatMap((tool) => {
    const { usual } = tool;
    const isChosen = usual && (files.some((file) => usual.chosenBy.test(file)) || python.includes(usual.pythonPackage));
    return isChosen ? { tool, command: usual.command } : [];
  });
}

/** The project's own commands that a change should pass, in the order in which to run them. */
export function checksAt(cwd: string): [role: string, command: string][] {
  const own = packageAround(cwd);
  const scripts = own?.folder === cwd ? own.scripts : undefined;
  const makefile = scripts ? undefined : readText(join(cwd, 'Makefile'));
  const configured = configuredAt(cwd);
  return ROLES.flatMap(({ role, names, subject }): [string, string][] => {
    const script = names.find((name) => isReal(scripts?.get(name)));
    const target = new RegExp(`^${role}:`, 'm').test(makefile ?? '') ? `make ${role}` : undefined;
    // A package with no script for its tests or linter may not be meant to pass them.
    const mayGuess = subject !== undefined && (!scripts || subject === 'types');
    const usual = configured.find(({ tool }) => mayGuess && subjectOf(tool) === subject)?.command;
    const build = role === 'build' && !scripts && Object.entries(BUILDS).find(([file]) => isFile(join(cwd, file)))?.[1];
    const command = script ? `${packageManagerAt(cwd)} run ${script}` : build || (target ?? usual);
    return command ? [[role, command]] : [];
  });
}

/** A format that many tools share does not say what they check. */
function subjectOf({ format, typeErrors }: Tool): string {
  if (format && format.subject !== 'other') return format.subject;
  return typeErrors ? 'types' : 'lint';
}

interface Scripted {
  step: CommandStep;
  /** The script's command, where it runs that tool and nothing else. */
  whole: string | undefined;
  /** For tests: the steps before them that may make what they run. */
  builds: CommandStep[];
}

/** Each checker in a package's scripts. */
function scriptsOf(folder: string, cwd: string): Scripted[] {
  const names = [...(packageAround(folder)?.scripts.keys() ?? [])].filter((name) => /^[\w:.-]+$/.test(name));
  const rank = (name: string): number => (CHECKING_SCRIPT.test(name) ? 0 : 1000) + name.length;
  const manager = packageManagerAt(cwd);
  return names
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((name) => {
      const line = `${manager} run ${name}`;
      const steps = stepsOf(line, folder);
      const checkers = steps.filter(
        (step) => (formatOf(step) && toolOf(step).format?.subject !== 'other') || toolOf(step).usual,
      );
      const isPlain = (step: CommandStep): boolean =>
        checkers.includes(step) &&
        !step.args.some((arg) => NOT_FOR_A_METRIC.test(arg) || toolOf(step).watchFlags?.includes(arg));
      const others = steps.filter((step) => !checkers.includes(step));
      const isWhole =
        CHECKING_SCRIPT.test(name) &&
        new Set(checkers.map(toolOf)).size === 1 &&
        checkers.every(isPlain) &&
        // A step before the checker, such as `svelte-kit sync`, usually makes what it needs.
        others.every((step) => steps.indexOf(step) < steps.findIndex((each) => checkers.includes(each)));
      const buildsFor = (step: CommandStep): CommandStep[] =>
        steps
          .slice(0, toolOf(step).format?.subject === 'tests' ? steps.indexOf(step) : 0)
          .filter((each) => each.cwd === folder && (others.includes(each) || (emits(each) && isPlain(each))));
      return checkers.map((step) => ({ step, whole: isWhole ? line : undefined, builds: buildsFor(step) }));
    });
}

/** One step of a script as a command of its own, run from `cwd`. */
export function alone(step: CommandStep, cwd: string, args = checkingArguments(step)): string {
  const { written, asWritten } = step;
  const launcher = step.launcher.length === 0 && usesPlugAndPlay(cwd) ? ['yarn', 'exec'] : step.launcher;
  const local = join('node_modules', '.bin', written);
  const program = step.cwd !== cwd && launcher.length === 0 && isFile(join(step.cwd, local)) ? local : written;
  const line = [...launcher, program, ...args].map((word) => asWritten.get(word) ?? shellWord(word)).join(' ');
  return step.cwd === cwd ? line : `cd ${shellWord(relative(cwd, step.cwd))} && ${line}`;
}

function checkingArguments(step: CommandStep): string[] {
  const args = step.args.filter((arg) => !NOT_FOR_A_METRIC.test(arg) && !toolOf(step).watchFlags?.includes(arg));
  return emits(step) && !hasOption(args, '--build', '-b') ? [...args, '--noEmit'] : args;
}

function emits({ program, args }: CommandStep): boolean {
  return /^(?:vue-)?tsc$/.test(program) && !hasOption(args, '--noEmit');
}

export function toolsRunBy(commands: readonly string[], cwd: string): Tool[] {
  return commands.flatMap((command) => stepsOf(command, cwd)).map(toolOf);
}
