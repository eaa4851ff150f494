import { posix } from 'node:path';
import type { Change } from '@ralph/core';
import { isPort, isSettings, isTestMaterial, stemOf } from '../attempt/paths.js';
import { checksAt } from '../goals/commands.js';
import { isComponent, isDeclarations, isJavaScript, parseSource } from '../languages/index.js';
import type { Compiler } from '../typescript/compiler.js';
import { componentCheckers } from './checkers.js';
import { ownFiles } from './files.js';
import type { Migration, OwnFile } from './migration.js';
import { followsPort } from './port-manifest.js';
import { dropOutput, setUpCompiler } from './port-setup.js';
import { portShortcuts } from './port-shortcuts.js';

/** What lies beside a package's source. Inside a source folder these are ordinary names. */
const BESIDE =
  /^(?:(?!(?:src|lib|app|source)\/)[^/]+\/)*?(?:\.[^/.][^/]*|examples?|demos?|docs?|bench(?:marks?)?|perf|scripts|public|static)\/|^(?:(?:gulp|grunt|jake)file|bench(?:mark)?|example)(?:\.\w+)+$|\.conf\.\w+$/i;

export const javascript: Migration = {
  name: 'javascript',
  advice: [
    'Each finding is a JavaScript file to convert to TypeScript. They are listed leaves first, so that a file comes after those that it imports.',
    'Rename it (`.js` to `.ts`, `.jsx` to `.tsx`, `.mjs` to `.mts`, `.cjs` to `.cts`), or give the script of a component `lang="ts"`. Then write the types that its values really have. It must compile under `strict`, with no `any`.',
    'Add types and nothing else: keep the statements, their order, `var` and the comments, so that the judge can prove that the JavaScript is the same. Move types from JSDoc into the code.',
    "Keep the module system. In CommonJS, `var a = require('./a')` becomes `import a = require('./a')`, and `module.exports = a` becomes `export = a`.",
    'If a `.d.ts` file describes the module, take its types over and delete it. All that the package published must still be published, with types that its callers can still use.',
    'For a dependency that has no types, install its `@types` package, or declare what is used of it in a file under `types/`.',
    'Where tsconfig.json has neither `outDir` nor `noEmit`, tsc writes the JavaScript beside its source, and every path stays as it is. Otherwise bring along the paths in imports, tests and package.json. The tests must go on running, and expect what they did.',
  ],
  reads: isSource,
  isOnRequest: ({ path, text }) => isTestMaterial(path, text),
  async find(files, { ts }) {
    const untyped: OwnFile[] = [];
    for (const file of files) if (await isUntyped(ts, file)) untyped.push(file);
    return leavesFirst(ts, untyped).map(({ path }) => ({
      file: path,
      line: 1,
      code: 'javascript',
      message: 'Convert this file to TypeScript.',
      key: 'javascript',
    }));
  },
  needsTypes: (findings) => findings.length > 0,
  holds: (cwd, findings) => [
    ...componentCheckers(cwd, findings),
    ...checksAt(cwd).flatMap(([role, line]) => (role === 'test' ? { line, by: 'exit' as const } : [])),
  ],
  shortcuts: portShortcuts,
  isJob: (change, context) => isTakenOver(change, context.changes) || followsPort(change, context),
  groundwork: {
    title: 'set up TypeScript',
    async make(context) {
      const sources = (await ownFiles(context, isSource)).filter(({ path, text }) => !isTestMaterial(path, text));
      return setUpCompiler(sources, context);
    },
  },
  chore: dropOutput,
};

function isSource(path: string): boolean {
  return (isJavaScript(path) || isComponent(path)) && !isSettings(path) && !BESIDE.test(path);
}

/** A declaration file that is deleted as its module becomes TypeScript. Evidence compares the types of the two. */
function isTakenOver({ path, after }: Change, changes: readonly Change[]): boolean {
  const isItsModule = (port: Change): boolean =>
    isPort(port) && posix.basename(stemOf(port.path)) === posix.basename(stemOf(stemOf(path)));
  return after === undefined && isDeclarations(path) && changes.some(isItsModule);
}

async function isUntyped(ts: Compiler, { path, text }: OwnFile): Promise<boolean> {
  if (!isComponent(path)) return true;
  return /<script\b/.test(text) && isJavaScript((await parseSource(ts, path, text)).file.fileName);
}

/** Each file after those that it imports. A cycle is cut where it is first met. */
function leavesFirst(ts: Compiler, files: readonly OwnFile[]): OwnFile[] {
  const byName = new Map(files.flatMap((file) => [file.path, stemOf(file.path)].map((name) => [name, file] as const)));
  const seen = new Set<OwnFile>();
  const visit = (file: OwnFile | undefined): OwnFile[] => {
    if (!file || seen.has(file)) return [];
    seen.add(file);
    const imported = ts
      .preProcessFile(file.text, true, true)
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => posix.join(posix.dirname(file.path), fileName));
    return [...imported.flatMap((path) => visit(byName.get(path) ?? byName.get(posix.join(path, 'index')))), file];
  };
  return files.flatMap(visit);
}
