import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Context } from '@ralph/core';
import { isInside, parseJson, readText } from '@ralph/core/base';
import type TypeScript from 'typescript';
import * as z from 'zod';

/** Enum values differ between versions, so a node only makes sense to the compiler that parsed it. */
export type Compiler = typeof TypeScript;

const Manifest = z.object({ name: z.literal('typescript'), version: z.string() });

/** Version 7 has no classic API, and before 5 too much of it is missing. */
const CLASSIC = /^[56]\./;

const byFolder = new Map<string, Compiler>();
const byVersion = new Map<string, Compiler>();

/**
 * The project's own compiler where it has the classic API, otherwise ours. That is code which runs in this process:
 * never pass an agent's clone. The first answer for a folder stands, whatever is installed there later.
 */
export async function compilerFor(context: Pick<Context, 'cwd' | 'root'>): Promise<Compiler> {
  const known = byFolder.get(context.cwd);
  if (known && hasLibrary(known)) return known;
  const compiler = installedCompiler(context) ?? (await bundledCompiler());
  byFolder.set(context.cwd, compiler);
  return compiler;
}

export async function bundledCompiler(): Promise<Compiler> {
  return (await import('typescript')).default;
}

function installedCompiler({ cwd, root }: Pick<Context, 'cwd' | 'root'>): Compiler | undefined {
  for (let folder = cwd; isInside(root, folder); folder = dirname(folder)) {
    const home = join(folder, 'node_modules', 'typescript');
    const manifest = Manifest.safeParse(parseJson(readText(join(home, 'package.json')) ?? ''));
    if (manifest.success) return CLASSIC.test(manifest.data.version) ? load(home, manifest.data.version) : undefined;
    if (folder === dirname(folder)) break;
  }
  return undefined;
}

function load(home: string, version: string): Compiler | undefined {
  const known = byVersion.get(version);
  if (known && hasLibrary(known)) return known;
  try {
    const loaded: unknown = createRequire(import.meta.url)(join(home, 'lib', 'typescript.js'));
    if (!isCompiler(loaded) || !hasLibrary(loaded)) return undefined;
    byVersion.set(version, loaded);
    return loaded;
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
