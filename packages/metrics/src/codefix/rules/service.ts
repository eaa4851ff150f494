import type TS from 'typescript';
import type { View } from '../../typescript/analysis/nodes.js';
import { parsedFile } from '../../typescript/workspace.js';
import type { Draft, Fix, Kind, Marked } from '../fix.js';
import { lineEndOf } from './imports.js';

const UNUSED = 6133;

/** The compiler's fixes that only touch types, by the errors that they answer. Others guess, or change behaviour. */
const TRUSTED: readonly { kind: Kind; codes: readonly number[]; names: RegExp }[] = [
  { kind: 'override', codes: [4112, 4113, 4114, 4115, 4116], names: /^fixOverrideModifier$/ },
  {
    kind: 'import',
    codes: [1205, 1272, 1484, 1485],
    names: /^(convertToTypeOnly|fixUnreferenceableDecoratorMetadata)/,
  },
  { kind: 'import', codes: [UNUSED, 6192], names: /^unusedIdentifier$/ },
  { kind: 'signature', codes: [2322, 2344, 2345], names: /^addMissingConstraint$/ },
  { kind: 'signature', codes: [1064, 2794], names: /^(fixReturnTypeInAsyncFunction|addVoidToPromise)$/ },
  { kind: 'signature', codes: [7051], names: /^addNameToNamelessParameter$/ },
];

export const COMPILER_CODES = TRUSTED.flatMap(({ codes }) => codes);

/** Whether the compiler has a fix for every error of this code. Only some unused names are imports. */
export function isMechanical(code: number): boolean {
  return code !== UNUSED && TRUSTED.some(({ kind, codes }) => kind !== 'signature' && codes.includes(code));
}

const POOR = /\b(?:any|unknown|never|object|as)\b|\{\s*\}|import\(|@ts-|!|\/\//;
const LONGEST = 80;

const services = new WeakMap<TS.Program, TS.LanguageService>();

export function compilerFix(draft: Draft, { code, node, start, end }: Marked): Fix[] {
  const { ts } = draft;
  const trusted = TRUSTED.find(({ codes }) => codes.includes(code));
  // The service gives positions in the draft, which are right only for a file that no fix has touched.
  if (!trusted || draft.original(node) !== node || !isWorthAsking(draft, code, node)) return [];
  const file = node.getSourceFile();
  const format = ts.getDefaultFormatCodeSettings(lineEndOf(file));
  const offers = serviceFor(draft).getCodeFixesAtPosition(file.fileName, start, end, [code], format, {});
  const offer = offers.find(({ fixName }) => trusted.names.test(fixName));
  if (!offer || offer.changes.some(({ fileName }) => fileName !== file.fileName)) return [];
  const edits = offer.changes
    .flatMap(({ textChanges }) => textChanges)
    .map(({ span, newText }) => ({
      file: file.fileName,
      start: span.start,
      end: span.start + span.length,
      text: named(newText),
    }));
  const isPoor = edits.some(({ text }) => POOR.test(text) || (trusted.kind === 'signature' && text.length > LONGEST));
  const subject = ts.isTypeNode(node) || ts.isIdentifier(node) ? node.parent : node;
  return isPoor || edits.length === 0 ? [] : [{ kind: trusted.kind, subject, edits }];
}

/** The compiler calls a nameless parameter `arg0`. */
function named(text: string): string {
  return text.replace(
    /^arg\d+: ([A-Z])([a-z]\w*)$/,
    (_, first: string, rest: string) => `${first.toLowerCase()}${rest}: ${first}${rest}`,
  );
}

/** The service checks a file again before it answers, and most errors of these codes have no fix. */
function isWorthAsking({ ts, checker }: View, code: number, node: TS.Node): boolean {
  if (code === UNUSED) return ts.findAncestor(node, ts.isImportDeclaration) !== undefined;
  if (![2322, 2344, 2345].includes(code)) return true;
  const type = checker.getTypeAtLocation(ts.isReturnStatement(node) ? (node.expression ?? node) : node);
  return type.isTypeParameter() && type.getConstraint() === undefined;
}

/** A service on the files that the program has already parsed. */
function serviceFor({ ts, program }: View): TS.LanguageService {
  const known = services.get(program);
  if (known) return known;
  const registry = ts.createDocumentRegistry();
  const textOf = (path: string): string | undefined => program.getSourceFile(path)?.text ?? ts.sys.readFile(path);
  const host: TS.LanguageServiceHost = {
    getCompilationSettings: () => program.getCompilerOptions(),
    getProjectReferences: () => program.getProjectReferences(),
    getScriptFileNames: () => [...program.getRootFileNames()],
    getProjectVersion: () => '1',
    getScriptVersion: () => '1',
    getScriptSnapshot: (path) =>
      [textOf(path)].flatMap((text) => (text === undefined ? [] : [ts.ScriptSnapshot.fromString(text)]))[0],
    getCurrentDirectory: () => program.getCurrentDirectory(),
    getDefaultLibFileName: (options) => ts.getDefaultLibFilePath(options),
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    fileExists: (path) => program.getSourceFile(path) !== undefined || ts.sys.fileExists(path),
    readFile: textOf,
    realpath: (path) => ts.sys.realpath?.(path) ?? path,
    getDirectories: (path) => ts.sys.getDirectories(path),
  };
  const service = ts.createLanguageService(Object.assign(host, { useSourceOfProjectReferenceRedirect: () => true }), {
    ...registry,
    acquireDocumentWithKey: (path, ...rest) =>
      parsedFile(program, path) ?? registry.acquireDocumentWithKey(path, ...rest),
  });
  services.set(program, service);
  return service;
}
