import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Change, GuardContext } from '@ralph/core';
import { parseJson } from '@ralph/core/base';
import * as z from 'zod';
import { matches } from '../shell/packages.js';
import { isListed } from '../tools/index.js';

const Texts = z.record(z.string(), z.string()).default({});
const Manifest = z.looseObject({ scripts: Texts, devDependencies: Texts });

/** They say where the package's files are. Evidence compares what they lead to. */
const ENTRY_FIELDS = ['main', 'module', 'browser', 'types', 'typings', 'exports', 'bin', 'files'];
/** With these words a script can compile or load TypeScript, and cannot come to run less. */
const COMPILING =
  /^(?:&&|tsc|--noEmit|--build|-b|npx|npm|run|build|--import|--require|-r|(?:tsx|ts-node)(?:\/\w+)?|--(?:import|require)=tsx(?:\/cjs)?|--experimental-(?:strip|transform)-types)$/;

/** Whether an edit to a package.json only lets it build, test and publish files that have become TypeScript. */
export function followsPort({ path, before, after }: Change, context: GuardContext): boolean {
  const [old, now] = [before, after].map((text) => Manifest.safeParse(parseJson(text ?? '')).data);
  if (posix.basename(path) !== 'package.json' || !old || !now) return false;
  const rest = (manifest: object): unknown[] =>
    Object.entries(manifest).filter(([key]) => !ENTRY_FIELDS.includes(key) && !(key in Manifest.shape));
  const keepsTools = Object.entries({ ...now.devDependencies, ...old.devDependencies }).every(([name, range]) =>
    name in old.devDependencies
      ? now.devDependencies[name] === range || !isListed('packages', name)
      : /^[~^]?\d/.test(range),
  );
  const left = context.readings.flatMap((it) => [...(it.after.findings ?? []), ...(it.after.onRequest ?? [])]);
  // A pattern may take the new ending once no JavaScript file is left for it to find.
  const isVacant = (word: string): boolean =>
    !left.some(({ file }) => matches(file, posix.join(posix.dirname(path), word.replace(/["']/g, ''))));
  const keepsScripts = Object.keys({ ...old.scripts, ...now.scripts }).every((name) =>
    onlyCompiles(old.scripts[name] ?? '', now.scripts[name] ?? '', isVacant),
  );
  return keepsTools && keepsScripts && isDeepStrictEqual(rest(old), rest(now));
}

function onlyCompiles(before: string, after: string, isVacant: (word: string) => boolean): boolean {
  const old = before.split(/\s+/).filter(Boolean);
  for (const word of after.split(/\s+/).filter(Boolean)) {
    const [next = ''] = old;
    const isRenamed = word === next.replace(/js(?=x?["']?$)/, 'ts') && isVacant(next);
    if (word === next || isRenamed || (next === 'node' && word === 'tsx')) old.shift();
    else if (!COMPILING.test(word)) return false;
  }
  return old.length === 0;
}

export function losesTypes({ path, before = '', after = '' }: Change): boolean {
  const namesTypes = /"(?:types|typings)"\s*:/;
  return posix.basename(path) === 'package.json' && namesTypes.test(before) && !namesTypes.test(after);
}
