import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isInside, MB, parseJson, pathFrom, readText } from '@ralph/core/base';
import picomatch from 'picomatch';
import * as z from 'zod';

export interface Package {
  name: string | undefined;
  folder: string;
  scripts: ReadonlyMap<string, string>;
  /** Globs of the folders of a workspace's members. */
  members: readonly string[];
}

const globs = z.array(z.string());
const Manifest = z.object({
  name: z.string().optional().catch(undefined),
  scripts: z.record(z.string(), z.string().catch('')).catch({}),
  workspaces: z.union([globs, z.object({ packages: globs }).transform(({ packages }) => packages)]).catch([]),
});
const DEEPEST = 8;

/** The package whose scripts a package manager runs in this folder. */
export function packageAround(folder: string): Package | undefined {
  return foldersUp(folder)
    .map(readPackage)
    .find((found) => found !== undefined);
}

/** The members of the workspace that this folder belongs to, and its root. */
export function workspaceAround(folder: string): { root: Package; members: Package[] } | undefined {
  const root = foldersUp(folder)
    .map(readPackage)
    .find((found) => found?.members.length);
  if (!root) return undefined;
  const bare = root.members.filter(Boolean).map((glob) => glob.replace(/^(!?)\.\/|\/$/g, '$1'));
  const ignore = bare.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const folders = bare.filter((glob) => !glob.startsWith('!')).flatMap((glob) => expand(root.folder, glob.split('/')));
  const members = [...new Set(folders)]
    .filter((member) => !ignore.some((glob) => matches(pathFrom(root.folder, member), glob)))
    .flatMap((member) => readPackage(member) ?? []);
  return { root, members };
}

/** Selectors that follow dependencies or git history are taken to select every member. */
export function selectPackages(members: readonly Package[], selectors: readonly string[], cwd: string): Package[] {
  const selects = ({ name = '', folder }: Package, selector: string): boolean => {
    const path = selector.replace(/^\{(.*)\}$/, '$1');
    const byName = [name, name.replace(/^@[^/]+\//, '')].some((spelling) => matches(spelling, selector));
    return byName || isInside(resolve(cwd, path), folder) || matches(pathFrom(cwd, folder), path.replace(/^\.\//, ''));
  };
  const wanted = selectors.filter((selector) => !selector.startsWith('!'));
  const unwanted = selectors.filter((selector) => selector.startsWith('!')).map((selector) => selector.slice(1));
  const all = wanted.length === 0 || wanted.some((selector) => /\.\.\.|\[/.test(selector));
  return members.filter(
    (member) =>
      (all || wanted.some((selector) => selects(member, selector))) &&
      !unwanted.some((selector) => selects(member, selector)),
  );
}

export function matches(text: string, glob: string): boolean {
  return glob !== '' && glob.length < 1000 && picomatch.isMatch(text, glob);
}

/** The folder and its parents, as far as the top of the repository. */
export function foldersUp(folder: string): string[] {
  const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'));
  return isTop ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

function readPackage(folder: string): Package | undefined {
  const manifest = Manifest.safeParse(parseJson(readText(join(folder, 'package.json'), MB) ?? '')).data;
  const members = pnpmMembers(readText(join(folder, 'pnpm-workspace.yaml'), MB) ?? '');
  if (!manifest && members.length === 0) return undefined;
  const scripts = new Map(Object.entries(manifest?.scripts ?? {}));
  return { name: manifest?.name, folder, scripts, members: [...members, ...(manifest?.workspaces ?? [])] };
}

/** One list of strings, in block or flow style, is not worth a YAML parser's start-up time. */
function pnpmMembers(yaml: string): string[] {
  const list = yaml.split(/^["']?packages["']?:/m)[1]?.split(/^[\w"']/m)[0] ?? '';
  const entries = list.replace(/(^|\s)#.*/g, '').matchAll(/"([^"\n]*)"|'([^'\n]*)'|([^-\s,[\]][^\s,[\]]*)/g);
  return [...entries].map(([, double, single, bare]) => double ?? single ?? bare ?? '');
}

function expand(folder: string, [segment, ...rest]: readonly string[], depth = 0): string[] {
  if (segment === undefined) return [folder];
  if (!/[*?{[]/.test(segment)) return expand(join(folder, segment), rest, depth);
  const names = subfolders(folder).filter((name) => matches(name, segment));
  if (segment !== '**') return names.flatMap((name) => expand(join(folder, name), rest, depth));
  const below = depth < DEEPEST ? names : [];
  return [
    ...expand(folder, rest, depth),
    ...below.flatMap((name) => expand(join(folder, name), [segment, ...rest], depth + 1)),
  ];
}

function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && entry.name !== 'node_modules')
      .map(({ name }) => name);
  } catch {
    return [];
  }
}
