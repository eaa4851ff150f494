import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Context } from '@ralph/core';
import { digest, isInside, parseJson, readBytes, readText } from '@ralph/core/base';
import type TypeScript from 'typescript';
import * as z from 'zod';

/** Enum values differ between versions, so a node only makes sense to the compiler that parsed it. */
export type Compiler = typeof TypeScript;

const Manifest = z.object({ name: z.literal('typescript'), version: z.string() });

/** Version 7 has no classic API, and before 5 too much of it is missing. */
const CLASSIC = /^[56]\./;

/** A project's own compiler, as it was installed at the baseline. */
export interface InstalledCompiler {
  /** Its one file of code, and the digest of that. */
  path: string;
  digest: string;
}

type Folder = Pick<Context, 'cwd' | 'root'>;

const chosen = new Map<string, InstalledCompiler | undefined>();
const digests = new Map<string, string>();
const loaded = new Map<string, Compiler>();

/**
 * Takes note of the project's compiler, if it has the classic API. Call it only where no agent has been: the compiler
 * runs in Ralph's own process, outside any sandbox, so nothing that an attempt installs may take its place.
 */
export function chooseCompiler(folder: Folder, when: 'anew' | 'unless-chosen'): void {
  if (when === 'unless-chosen' && chosen.has(folder.cwd)) return;
  const found = installedIn(folder);
  const path = found && CLASSIC.test(found.version) ? join(found.home, 'lib', 'typescript.js') : undefined;
  chosen.set(folder.cwd, path === undefined ? undefined : { path, digest: digestOf(path) });
}

export function chosenCompiler({ cwd }: Folder): InstalledCompiler | undefined {
  return chosen.get(cwd);
}

/** Takes over a choice that another thread made. */
export function useCompiler(cwd: string, compiler: InstalledCompiler | undefined): void {
  chosen.set(cwd, compiler);
}

/** The compiler that was chosen for the folder, if it is still the same, and otherwise ours. */
export async function compilerFor({ cwd }: Folder): Promise<Compiler> {
  const own = chosen.get(cwd);
  return (own && load(own)) ?? (await import('typescript')).default;
}

export function installedVersion(folder: Folder): string | undefined {
  return installedIn(folder)?.version;
}

export function installedIn({ cwd, root }: Folder): { home: string; version: string } | undefined {
  for (let folder = cwd; isInside(root, folder); folder = dirname(folder)) {
    const home = join(folder, 'node_modules', 'typescript');
    const manifest = Manifest.safeParse(parseJson(readText(join(home, 'package.json')) ?? ''));
    if (manifest.success) return { home, version: manifest.data.version };
    if (folder === dirname(folder)) break;
  }
  return undefined;
}

/** The file has 9 MB, so it is read again only after it was written. */
function digestOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  const key = `${path} ${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
  const known = digests.get(key) ?? digest(readBytes(path) ?? '', 40);
  digests.set(key, known);
  return known;
}

function load(installed: InstalledCompiler): Compiler | undefined {
  const known = loaded.get(installed.digest);
  if (known && hasLibrary(known)) return known;
  if (digestOf(installed.path) !== installed.digest) return undefined;
  try {
    const require = createRequire(import.meta.url);
    // Another version may have been loaded from this path in an earlier run.
    delete require.cache[require.resolve(installed.path)];
    const compiler: unknown = require(installed.path);
    if (!isCompiler(compiler) || !hasLibrary(compiler)) return undefined;
    loaded.set(installed.digest, compiler);
    return compiler;
  } catch {
    // A broken install is for the metric to report; ours can still read the code.
    return undefined;
  }
}

function isCompiler(value: unknown): value is Compiler {
  return typeof value === 'object' && value !== null && 'createLanguageService' in value;
}

/** A compiler outlives its files when the clone of an earlier run is removed. */
function hasLibrary(ts: Compiler): boolean {
  return existsSync(ts.getDefaultLibFilePath({}));
}
