// The judge may lack a package or a generated file, or hold one that is older than the attempt. Errors that come of
// that say nothing about the attempt.
import { dirname } from 'node:path';
import type { GuardContext } from '@ralph/core';
import { isInside } from '@ralph/core/base';
import { succeeded } from '@ralph/core/internal';
import type TS from 'typescript';
import { compilerPath } from '../../typescript/disk.js';
import { type CompilerError, nodeOf, ownFiles, type Sides } from './errors.js';
import { filesBehind, specifiersOf, withImporters } from './reach.js';

const NO_MODULE = new Set([2307, 2732, 2792, 2882]);
/** A module is there, but its types are not installed or not built. */
const NO_TYPES = new Set([6305, 7016]);
/** The compiler's advice to install the types of Node, a test runner, Bun, jQuery or a JSX library. */
const NO_GLOBALS = new Set([2580, 2581, 2582, 2591, 2592, 2593, 2867, 2868, 2875, 7026]);
const NO_NAME = new Set([2304, 2503, 2552]);
const NO_MEMBER = new Set([2339, 2551]);
/** What follows when a type is missing: an implicit `any`, an `unknown`, an idle directive, a base without members. */
const UNTYPED = new Set([2347, 2571, 2578, 2698, 4112, 4113, 7006, 7019, 7031, 7053, 18046]);
const GENERATED = /generated|\.gen\b|\/[$+]types|\/(?:dist|gen)(?:\/|$)/i;

/** The errors that may come from what is missing or stale, and not from the attempt. */
export async function doubtfulAmong(
  errors: readonly CompilerError[],
  sides: Sides,
  context: GuardContext,
): Promise<Set<CompilerError>> {
  const { after } = sides;
  const files = ownFiles(after);
  const ignored = await ignoredPaths(context);
  const absent = await absentImports(sides, context);
  const untyped = withImporters(sides, [...new Set([...absent].map((node) => node.getSourceFile()))]);
  const isGenerated = ({ fileName }: TS.SourceFile): boolean =>
    fileName.includes('/node_modules/')
      ? fileName.includes('/.prisma/')
      : ignored.some((path) => isInside(path, fileName));
  // What a file is generated from, such as a schema or another package's source, lies outside the program.
  const mayBeStale = context.changes.some(
    ({ path }) => !/\.(?:md|txt)$/.test(path) && !after.getSourceFile(compilerPath(context.cwd, path)),
  );
  const stale = withImporters(sides, mayBeStale ? files.filter((file) => usesAny(sides, file, isGenerated)) : []);
  const lacksTypes = after.getOptionsDiagnostics().some(({ code }) => code === 2688);
  const lacksGlobals = (file: TS.SourceFile): boolean =>
    lacksTypes || after.getSemanticDiagnostics(file).some(({ code }) => NO_GLOBALS.has(code));

  return new Set(
    errors.filter((error) => {
      const { code, source } = error;
      const node = nodeOf(error);
      if (NO_MODULE.has(code)) return absent.has(node) || !specifiersOf(source).some((it) => it === node);
      if (NO_TYPES.has(code) || NO_GLOBALS.has(code) || stale.has(source)) return true;
      if (NO_NAME.has(code)) return lacksGlobals(source) && !wasDeclared(sides, source, node.getText());
      const isUntyped = UNTYPED.has(code) ? !isOwnParameter(sides, node) : NO_MEMBER.has(code) && isEmptyType(error);
      return isUntyped && (untyped.has(source) || lacksGlobals(source));
    }),
  );
}

/** The imports of what no checkout holds, such as a package or a generated file. Any other that fails is a mistake. */
async function absentImports({ ts, before, after }: Sides, context: GuardContext): Promise<Set<TS.Node>> {
  const unresolved = (program: TS.Program): TS.StringLiteralLike[] =>
    ownFiles(program).flatMap((file) => specifiersOf(file).filter((it) => filesBehind(ts, program, it).length === 0));
  const wasMissing = new Set(unresolved(before).map((it) => targetOf(it, before)));
  const isAbsent = async (specifier: TS.StringLiteralLike): Promise<boolean> => {
    const old = before.getSourceFile(specifier.getSourceFile().fileName);
    const twin = old && specifiersOf(old).find(({ text }) => text === specifier.text);
    if (twin) return filesBehind(ts, before, twin).length === 0;
    const target = targetOf(specifier, after);
    if (target === undefined || wasMissing.has(target) || GENERATED.test(specifier.text)) return true;
    // The compiler cannot read a component or a style sheet, and finds nothing to import in a script.
    const stem = target.replace(/\.[cm]?jsx?$/, '');
    const spellings = [target, `${stem}.ts`, `${stem}.js`, `${stem}.d.ts`, `${stem}/index.ts`];
    if (spellings.some((path) => ts.sys.fileExists(path))) return true;
    return succeeded(await context.run(['git', 'check-ignore', '--', ...spellings]));
  };
  const absent = new Set<TS.Node>();
  for (const specifier of unresolved(after)) if (await isAbsent(specifier)) absent.add(specifier);
  return absent;
}

function usesAny({ ts, after }: Sides, file: TS.SourceFile, isWanted: (file: TS.SourceFile) => boolean): boolean {
  // Prisma's client is a package that only hands on what was generated beside it.
  const behind = (it: TS.SourceFile): TS.SourceFile[] => specifiersOf(it).flatMap((to) => filesBehind(ts, after, to));
  return behind(file).some((it) => isWanted(it) || (it.fileName.includes('/@prisma/') && behind(it).some(isWanted)));
}

/** The path that an import names, directly or through `paths`. Undefined for a package. */
function targetOf(specifier: TS.StringLiteralLike, program: TS.Program): string | undefined {
  const name = specifier.text.replace(/\?.*/, '');
  if (name.startsWith('.')) return compilerPath(dirname(specifier.getSourceFile().fileName), name);
  const { paths = {}, baseUrl, pathsBasePath } = program.getCompilerOptions();
  const base = baseUrl ?? (typeof pathsBasePath === 'string' ? pathsBasePath : program.getCurrentDirectory());
  for (const [pattern, [target]] of Object.entries(paths)) {
    const start = pattern.replace(/\*$/, '');
    const isMatch = start === pattern ? name === pattern : start !== '' && name.startsWith(start);
    if (isMatch && target)
      return compilerPath(
        base,
        target.replace('*', () => name.slice(start.length)),
      );
  }
  return undefined;
}

/** The files and folders that are there, and that git ignores. */
async function ignoredPaths(context: GuardContext): Promise<string[]> {
  const { stdout } = await context.run(['git', 'ls-files', '-zoi', '--exclude-standard', '--directory', '--', ':/']);
  return stdout.split('\0').flatMap((path) => (path ? compilerPath(context.cwd, path) : []));
}

function wasDeclared({ ts, before }: Sides, { fileName }: TS.SourceFile, name: string): boolean {
  const declares = (node: TS.Node): boolean | undefined => {
    const isName = ts.isIdentifier(node) && node.text === name && Reflect.get(node.parent, 'name') === node;
    return (isName && !ts.isPropertyAccessExpression(node.parent)) || ts.forEachChild(node, declares);
  };
  const old = before.getSourceFile(fileName);
  return old !== undefined && declares(old) === true;
}

/** No package could give a type to the parameter of a declared function. */
function isOwnParameter({ ts }: Sides, { parent }: TS.Node): boolean {
  return ts.isParameter(parent) && (ts.isFunctionDeclaration(parent.parent) || ts.isClassLike(parent.parent.parent));
}

/** A member that a missing base class or a missing declaration of `import.meta` would have. */
function isEmptyType({ message, source }: CompilerError): boolean {
  const type = /on type '([\w$]+|\{\})/.exec(message)?.[1] ?? '';
  const inherits = source.text.match(/\b(?:class|interface) [\w$]+(?=(?:<.*>)? extends )/g) ?? [];
  return /^(?:\{\}|unknown|ImportMeta)$/.test(type) || inherits.some((head) => head.endsWith(` ${type}`));
}
