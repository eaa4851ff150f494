// Files that neither the commit nor a package holds: a tool made them from the project's own source.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as z from 'zod';
import { listFolder, readText } from '../base/files.js';
import { parseJson } from '../base/text.js';
import { ignoredAmong, type Repository } from './repository.js';

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepublish', 'preprepare', 'prepare', 'postprepare'];
/** These only set up git's hooks, which no reading depends on. */
const HOOK_INSTALLER = /^(npx )?(husky|lefthook|simple-git-hooks)( install)?( \|\| (true|exit 0))?$/;

/** The names of the scripts that an install of this `package.json` runs, in their order. */
export function installScripts(manifest: string): string[] {
  const scripts = manifestSchema.safeParse(parseJson(readText(manifest) ?? '')).data?.scripts ?? {};
  return INSTALL_SCRIPTS.filter((name) => scripts[name] && !HOOK_INSTALLER.test(scripts[name]));
}

/** Common packages whose scripts fetch a binary or print a notice, and read nothing of the project. */
const SELF_CONTAINED =
  /^(esbuild|fsevents|sharp|core-js(-pure)?|unrs-resolver|@swc\/core|@parcel\/watcher|@tailwindcss\/oxide)$/;

/** Whether a package in these `node_modules` folders ran a script when it was installed, as Prisma's client does. */
export function havePackageScripts(root: string, folders: readonly string[]): boolean {
  return folders.some((folder) =>
    listFolder(join(root, folder))
      .flatMap((name) =>
        name.startsWith('@') ? listFolder(join(root, folder, name)).map((inner) => `${name}/${inner}`) : name,
      )
      .filter((name) => !SELF_CONTAINED.test(name))
      // A published package has run its `prepare` already.
      .some((name) =>
        installScripts(join(root, folder, name, 'package.json')).some((script) => script.endsWith('install')),
      ),
  );
}

/** What these folders hold under a name with a dot in front, which is where tools keep caches and generated code. */
export function dotEntries(root: string, folders: readonly string[]): string[] {
  return folders.flatMap((folder) =>
    listFolder(join(root, folder)).flatMap((name) => (name.startsWith('.') ? `${folder}/${name}` : [])),
  );
}

/**
 * The ignored declaration files that a committed tsconfig names one by one, with those that they refer to. Next.js, Expo
 * and Astro write such files when they first run, and the project does not compile without them.
 */
export async function findDeclarations(repository: Repository): Promise<string[]> {
  const { git, root } = repository;
  const configs = (await git.list(['ls-files', '-z'])).filter((path) => /(^|\/)[tj]sconfig[^/]*\.json$/.test(path));
  const namedIn = (file: string): string[] =>
    [...(readText(join(root, file)) ?? '').matchAll(/["']([^"'*\n]+\.d\.[cm]?ts)["']/g)]
      .map(([, path = '']) => posix.join(posix.dirname(file), path))
      .filter((path) => !/^\.\.\/|(^|\/)node_modules\//.test(path) && existsSync(join(root, path)));
  const found = new Set<string>();
  for (let named = configs.flatMap(namedIn); named.length > 0; ) {
    const ignored = (await ignoredAmong(repository, named)).filter((path) => !found.has(path));
    for (const path of ignored) found.add(path);
    named = ignored.flatMap(namedIn);
  }
  return [...found];
}
