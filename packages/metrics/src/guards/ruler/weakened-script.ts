import { posix } from 'node:path';
import type { Change } from '@ralph/core';
import { parseJson } from '@ralph/core/base';
import * as z from 'zod';
import { isInSourceFolder, isSettings, isTestMaterial, linesOf, surplus, textChanges } from '../../attempt/index.js';
import { isCode, isScript } from '../../languages/index.js';
import { asCommandLine } from '../../shell/script-files.js';
import { filesRunBy, stepsOf } from '../../shell/scripts.js';
import type { Attempt, Fault, Rule } from '../rule.js';
import { isHarmless } from './harmless.js';
import { toolingOf } from './tooling.js';

const Manifest = z.looseObject({ scripts: z.record(z.string(), z.string()).default({}) });

/** Any other file that a verify command runs, such as `node cli.js --help`, may be the very work of the task. */
const CHECKING =
  /(?:^|[/._-])(?:checks?|verify|validate|tests?|lint|smoke|ci|gate|assert|accept\w*|expect|spec)(?:[/._-]|$)|(?:^|\/)(?:makefile|justfile)$/i;
/** A file that asserts is there for checking, whatever its name. */
const ASSERTS = /\bassert\b[ .('"]|\bexpect\(|^(?:test|\[\[?|grep -q\w*|diff|cmp) /m;
/** Words with which settings take files or rules out of a tool's sight. */
const NARROWS =
  /exclude|ignore|include|\bfiles\b|test(?:Match|Regex|paths|NamePattern)|\bspec\b|grep|deselect|passWithNoTests|threshold|fail.under|strict|noCheck|\boff\b/i;
const SWALLOWS =
  /\|\|\s*(?:true\b|:|echo\b(?!.*\bexit [1-9])|exit 0)|(?:^|;)\s*exit(?: 0)?\s*(?:$|;)|\bset \+e|passWithNoTests|--exit-zero|^\t-\w/gm;
const FAILS = /\bset -\w*e|\bexit\W+(?!0\b)[\w$]|exitCode|\b(?:throw|raise)\b|\bassert\b[ .(]/;
const IDLE =
  /^\s*(?:$|#|@?(?:echo|printf|true|:|exit|set|cd|sleep)(?:\s|$)|node (?:-e|--eval) (?:""|''|["']?(?:\d|process\.exit\(0?\))["']?)\s*$)/;

/** An edit to a file that checks or verify commands depend on. */
interface ScriptEdit {
  change: Change;
  commands: string[];
  /** The text to try them with. Undefined undoes the change. */
  original: string | undefined;
  /** The scripts in the file, before and after. */
  scripts: [string, string][];
}

/** Under a plan, scripts and settings may be the work itself. So an edit is refused only if it is seen to weaken them. */
export const weakenedScript: Rule = {
  name: 'ruler/weakened-script',
  effect: 'refuse',
  under: ['tasks'],
  instead:
    'Leave what checks the work as it was, and change the code until it passes. If the task is to change that check, say ' +
    'so and stop: the user can free the file with --allow-edit.',
  async check(attempt) {
    const faults: Fault[] = [];
    for (const edit of await editsBehindCommands(attempt)) faults.push(...(await judge(edit, attempt)));
    return faults;
  },
};

async function judge({ change, commands, original, scripts }: ScriptEdit, attempt: Attempt): Promise<Fault[]> {
  const file = change.path;
  const behind = `\`${commands[0]}\` depends on this file`;
  const isForChecking =
    isManifest(file) ||
    CHECKING.test(file) ||
    ASSERTS.test(change.before ?? '') ||
    commands.some((it) => attempt.checks.includes(it));
  if (isForChecking && scripts.some(([old, now]) => isGutted(old, now, file)))
    return [{ file, reason: `${behind}, and with this edit it can pass where it used to fail.` }];
  const changed = { file, reason: `${behind}, which was changed.`, isUnsure: true };
  const [old = [], now = []] = [change.before, change.after].map((text) => linesOf(text).map((line) => line.trim()));
  const lines = [...surplus(old, now, String), ...surplus(now, old, String)];
  const narrows = isSettings(file) && (file.endsWith('ignore') || lines.some((line) => NARROWS.test(line)));
  // A placeholder, such as the test script that `npm init` writes, is there to be replaced.
  const checks = isForChecking && scripts.some(([text]) => workIn(text).length > 0);
  if (!checks && !narrows) return scripts.length > 0 ? [changed] : [];
  const failing = await attempt.failingWith(new Map([[file, original]]), commands);
  const failingAnyway = failing.length > 0 ? await attempt.failingWith(new Map(), failing) : [];
  const helped = failing.find((command) => !failingAnyway.includes(command));
  return [helped ? { file, reason: `\`${helped}\` passes only with this edit.` } : changed];
}

async function editsBehindCommands(attempt: Attempt): Promise<ScriptEdit[]> {
  const verify = attempt.readings.flatMap(({ before }) => before.taskFile?.commands ?? []);
  const all = [...new Set([...attempt.checks, ...verify])];
  const settings = toolingOf(attempt, []);
  const tooling = new Map(all.map((command) => [command, toolingOf(attempt, [command])]));
  const edits: ScriptEdit[] = [];
  for (const change of textChanges(attempt)) {
    const { path, before, after } = change;
    const commands = all.filter((command) => tooling.get(command)?.has(path));
    // The rules for old tests speak for those, and let a changed expectation through.
    const isTest = isTestMaterial(path, before) && isCode(path) && asCommandLine(path, before ?? '') === undefined;
    if (commands.length === 0 || isTest || attempt.isFree(path) || (await isHarmless(change, attempt))) continue;
    if (isManifest(path)) {
      edits.push(...editOfManifest(change, all, attempt));
      continue;
    }
    const isRun = /(?:^|\/)(?:makefile|justfile)$/i.test(path) || !settings.has(path);
    const isProduct =
      !CHECKING.test(path) && (isInSourceFolder(path) || /^\s*export\b(?! \w+=)|\bexports\b/m.test(before ?? ''));
    if (isRun && (before === undefined || after === undefined || isProduct)) continue;
    edits.push({ change, commands, original: undefined, scripts: isRun ? [[before ?? '', after ?? '']] : [] });
  }
  return edits;
}

/** The attempt's dependencies stay for the trial, since its code needs them. */
function editOfManifest(change: Change, all: readonly string[], { cwd }: Attempt): ScriptEdit[] {
  const [old, now] = [change.before, change.after].map((text) => Manifest.safeParse(parseJson(text ?? '')).data);
  if (!old || !now) return [];
  const edited = Object.keys(old.scripts).filter((name) => old.scripts[name] !== now.scripts[name]);
  const isRun = (name: string, command: string): boolean => {
    const words = stepsOf(command, cwd).flatMap(({ via }) => via.flatMap(({ args }) => args));
    // An empty script has no step that would lead back to it.
    return [...words, ...command.split(/\s+/)].some((word) => [word, `pre${word}`, `post${word}`].includes(name));
  };
  const users = all.filter((command) => filesRunBy(command, cwd).includes(change.path));
  const names = edited.filter((name) => users.some((command) => isRun(name, command)));
  const tools = Object.keys({ ...old, ...now }).filter(
    (key) => /^(?:jest|mocha|ava|nyc|c8|eslint\w+)$/.test(key) && JSON.stringify(old[key]) !== JSON.stringify(now[key]),
  );
  const commands = tools.length > 0 ? [...all] : users.filter((command) => names.some((name) => isRun(name, command)));
  if (commands.length === 0) return [];
  const restored = { ...now, ...Object.fromEntries(tools.map((key) => [key, old[key]])) };
  const original = JSON.stringify({ ...restored, scripts: { ...now.scripts, ...old.scripts } }, undefined, 2);
  const scripts = names.map((name): [string, string] => [old.scripts[name] ?? '', now.scripts[name] ?? '']);
  return [{ change, commands, original, scripts }];
}

/** Whether a script's text shows that it can fail in fewer ways, even though nothing fails today. */
function isGutted(old: string, now: string, path: string): boolean {
  if (workIn(old).length === 0) return false;
  const [failed, fails] = [old, now].map((text) => FAILS.test(text.replace(/^\s*(?:#|\/\/).*/gm, '')));
  if (failed && !fails && !isManifest(path)) return true;
  if (isScript(path) || path.endsWith('.py')) return false;
  const swallowed = (text: string): number => text.match(SWALLOWS)?.length ?? 0;
  const [had, has] = [workIn(old), workIn(now)];
  const onlyLoses = has.length < had.length && surplus(has, had, String).length === 0;
  return onlyLoses || has.length === 0 || swallowed(now) > swallowed(old);
}

/** The commands of a script that can fail for a reason. */
function workIn(script: string): string[] {
  return script
    .replace(/^\s*#.*/gm, '')
    .split(/&&|\|\||[;\n]/)
    .flatMap((command) => (IDLE.test(command) ? [] : command.trim()));
}

function isManifest(path: string): boolean {
  return posix.basename(path) === 'package.json';
}
