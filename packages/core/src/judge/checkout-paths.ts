import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { isDenied, RalphError } from '../base/errors.js';
import { isInside, readText, realPath } from '../base/files.js';
import { MB } from '../base/limits.js';
import { oneLine, parseJson } from '../base/text.js';
import { type Environment, findProgram } from '../process/environment.js';

/** Where a command runs. */
interface Setting {
  checkout: string;
  root: string;
  cwd: string;
  env: Environment;
}

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });
const SHELL_SCRIPT = /(\.(sh|bash|zsh|cmd|bat|ps1|mk)|^(GNUm|[Mm])akefile|^[Jj]ustfile)$/;
const OTHER_SCRIPT = /\.([cm]?[jt]s|py|rb|pl)$/;
const COMMENT = /^\s*(#|\/\/|\/?\*|rem\s).*$/gim;
/** The files that a program takes its commands from, unasked. */
const RECIPES = new Map([
  ['make', ['GNUmakefile', 'Makefile', 'makefile']],
  ['just', ['justfile', 'Justfile']],
]);

/** A command that reaches the checkout tests the user's files, and so passes whatever an attempt did. */
export function requireStaysInClone(command: string, setting: Setting): void {
  const way = wayBack(command, setting, new Set());
  if (!way) return;
  const through = way.length > 1 ? `, through ${way.at(-2)},` : '';
  throw new RalphError(
    'invalid-option',
    `\`${oneLine(command, 300)}\`${through} uses ${way.at(-1)} in your checkout, so it would see your files instead of an attempt's.\n` +
      'Commands run in a clone: use a relative path, and --carry GLOB for a file that git ignores.',
  );
}

/** The scripts through which a text leads into the checkout, and then the path that it names there. */
function wayBack(text: string, setting: Setting, seen: Set<string>): string[] | undefined {
  const { checkout, root, cwd, env } = setting;
  const expanded = text
    .replace(/(?<![^\s=])~(?=\/)/g, homedir)
    .replace(/\$\{?(\w+)\}?|%(\w+)%/g, (whole, one?: string, other?: string) => {
      const name = one ?? other ?? '';
      return /PATH$/i.test(name) ? whole : (env[name] ?? whole);
    });
  const words = wordsOf(expanded, checkout);
  const paths = words
    .map((word) => resolve(cwd, word))
    .filter(existsSync)
    .map(realPath);
  // A program that only the PATH finds in the checkout is a mere tool, unless it is committed.
  const starts = [...expanded.matchAll(/(?:^|[;&|(])\s*(?:\w+=\S*\s+)*([\w.-]+)(?=$|[\s;&|)])/gm)].map(
    ([, name = '']) => name,
  );
  const programs = [...new Set(starts)]
    .flatMap((name) => findProgram(name, env, cwd) ?? [])
    .map(realPath)
    .filter((path) => isInside(checkout, path) && existsSync(join(root, relative(checkout, path))));
  const named = [...paths, ...programs].find((path) => isInside(checkout, path) && !isTooling(path, checkout));
  if (named) return [named];

  const recipes = words.flatMap((word) => RECIPES.get(word) ?? []).map((name) => join(cwd, name));
  const scripts = manifestSchema.safeParse(parseJson(readText(join(cwd, 'package.json')) ?? '')).data?.scripts ?? {};
  const wanted = /\b(npm|pnpm|yarn|bun|run-[sp]|--run)\b/.test(text)
    ? words.flatMap((word) => [`pre${word}`, word, `post${word}`])
    : [];
  const sources = [
    ...Object.entries(scripts).flatMap(([name, line]) =>
      wanted.includes(name) ? { name: `the script ${name}`, read: () => line } : [],
    ),
    ...[...paths, ...recipes].map((path) => ({
      name: isInside(root, path) ? relative(cwd, path) : path,
      read: () => scriptAt(path, checkout),
    })),
  ];
  for (const { name, read } of sources) {
    if (seen.has(name)) continue;
    seen.add(name);
    const script = read();
    const rest = script && wayBack(script.replace(COMMENT, ''), setting, seen);
    if (rest) return [name, ...rest];
  }
  return undefined;
}

/** What may be a path: each quoted text, and each run without a space. The checkout's own path may hold any character. */
function wordsOf(text: string, checkout: string): string[] {
  const quoted = [...text.matchAll(/"([^"\n]+)"|'([^'\n]+)'/g)].map(([, double, single]) => double ?? single ?? '');
  const runs = text
    .replaceAll('\\ ', ' ')
    .replaceAll(checkout, '\0')
    .split(/[\s"'`;&|<>(),=*?{}[\]]+/);
  // A colon parts a list of paths, but not `test:unit` or `C:\`.
  const listed = runs.flatMap((run) =>
    /:[/\0]/.test(run) && !run.includes('://') ? run.split(':') : run.replace('file://', ''),
  );
  return [...new Set([...quoted, ...listed.map((run) => run.replaceAll('\0', () => checkout))])].filter(
    (word) => word && word.length < 1000,
  );
}

/** Installed programs, settings and git's own data hold none of the code that is judged. */
function isTooling(path: string, checkout: string): boolean {
  for (let at = path; at !== checkout && isInside(checkout, at); at = dirname(at)) {
    if (/^(node_modules|\.?venv|\.git|\.env(\..*)?)$/.test(basename(at)) || existsSync(join(at, 'pyvenv.cfg')))
      return true;
  }
  return false;
}

function scriptAt(path: string, checkout: string): string | undefined {
  if (path.split(sep).includes('node_modules')) return undefined;
  const name = basename(path);
  // In a program, a text such as `/app` is more likely a route than the checkout.
  const isPlain = OTHER_SCRIPT.test(name) && dirname(dirname(checkout)) !== dirname(checkout);
  if (SHELL_SCRIPT.test(name) || isPlain) return readScript(path);
  const text = name.includes('.') ? undefined : readScript(path);
  return text?.startsWith('#!') ? text : undefined;
}

/** A command may name a file that the user may not read. */
function readScript(path: string): string | undefined {
  try {
    return readText(path, MB / 10);
  } catch (error) {
    if (isDenied(error)) return undefined;
    throw error;
  }
}
