import type TS from 'typescript';
import { descendantsOf, type View } from '../../typescript/analysis/nodes.js';
import { insertion, type TextEdit } from '../fix.js';

/** Types that say nothing, or that nobody would write by hand. */
const POOR =
  /\b(?:any|unknown|never|object|Object|Function|ConcatArray|IArguments|typeof|this|void|unique)\b|\{\s*\}|\.\.\.|\?: undefined|: (?:null|undefined);|\b(?:null|undefined)\[\]/;
const IMPORTED = /import\("([^"]+)"(?:, \{[^)]*\})?\)\.(\w+)/g;
const LONGEST = 60;

/** The text to write in this file and the imports that it needs, unless a reviewer would frown at it. */
export function written(
  view: View,
  type: string,
  file: TS.SourceFile,
  longest = LONGEST,
): { text: string; imports: TextEdit[] } | undefined {
  const bare = withoutGlobalThis(file, type.replace(IMPORTED, '$2'));
  const text = quoted(view, file, bare).replaceAll('; }', ' }');
  if (text.length > longest || POOR.test(bare) || text.includes('import(')) return undefined;
  const imports = [...type.matchAll(IMPORTED)].map(([, path = '', name = '']) => importOf(view, file, path, name));
  return imports.every((it) => it !== undefined) ? { text, imports } : undefined;
}

export function lineEndOf(file: TS.SourceFile): string {
  return /\r?\n/.exec(file.text)?.[0] ?? '\n';
}

/** The compiler qualifies a global that is an alias, as Nuxt's auto-imports are, even where nothing hides it. */
function withoutGlobalThis(file: TS.SourceFile, type: string): string {
  return type.replace(/\bglobalThis\.(\w+)/g, (whole, name: string) =>
    new RegExp(`\\b(class|interface|type|enum) ${name}\\b|\\bimport [^'"]*\\b${name}\\b`).test(file.text)
      ? whole
      : name,
  );
}

function importOf(view: View, file: TS.SourceFile, path: string, name: string): TextEdit | undefined {
  const { ts } = view;
  const imports = file.statements.filter(ts.isImportDeclaration);
  const fromThere = imports.filter(({ moduleSpecifier }) => moduleSpecifier.getText().slice(1, -1) === path);
  const isOwn = path.startsWith('.') && !path.includes('node_modules');
  // An import would turn a script's globals into a module's locals.
  if (name === 'default' || !ts.isExternalModule(file) || (fromThere.length === 0 && !isOwn)) return undefined;
  const joined = joinImport(view, file, fromThere, name);
  if (joined) return joined;
  const last = imports.at(-1);
  const sample = last ?? descendantsOf(file).find((it) => ts.isVariableStatement(it) || ts.isReturnStatement(it));
  const hasSemicolons = sample?.getText().endsWith(';') ?? true;
  const line = `import type { ${name} } from ${quoted(view, file, `"${path}"`)}${hasSemicolons ? ';' : ''}`;
  const end = lineEndOf(file);
  if (last) return insertion(file, file.getLineEndOfPosition(last.end), end + line);
  const top = topOf(view, file);
  return top === undefined ? undefined : insertion(file, top, line + end);
}

/** A file that keeps its imports of types apart gets a line of its own instead. */
function joinImport(
  { ts }: View,
  file: TS.SourceFile,
  imports: readonly TS.ImportDeclaration[],
  name: string,
): TextEdit | undefined {
  const isOfTypes = (it: TS.Node): boolean => /^import\s+type\s/.test(it.getText());
  const keepsApart = file.statements.filter(ts.isImportDeclaration).some(isOfTypes);
  const host = imports.find((it) => isOfTypes(it) === keepsApart);
  const names = host?.importClause?.namedBindings;
  const last = names && ts.isNamedImports(names) ? names.elements.at(-1) : undefined;
  if (!last) return undefined;
  const gap = /\r?\n[ \t]*$/.exec(file.text.slice(last.pos, last.getStart()))?.[0] ?? ' ';
  return insertion(file, last.end, `,${gap}${keepsApart ? '' : 'type '}${name}`);
}

/** Below a header that a blank line sets apart, and above the comment of the first statement. */
function topOf({ ts }: View, file: TS.SourceFile): number | undefined {
  const first = file.statements.find((it) => !ts.isExpressionStatement(it) || !ts.isStringLiteral(it.expression));
  if (!first || file.fileName.endsWith('.vue.ts')) return undefined;
  let top = first.getStart();
  for (const { pos, end } of (ts.getLeadingCommentRanges(file.text, first.pos) ?? []).toReversed()) {
    if (/\n\s*\n/.test(file.text.slice(end, top)) || file.text.startsWith('///', pos)) break;
    top = pos;
  }
  // A pragma counts only above the first statement.
  return /@(jsx|ts-|vitest|jest)/.test(file.text.slice(top, first.getStart())) ? undefined : top;
}

function quoted({ ts }: View, file: TS.SourceFile, text: string): string {
  const sample =
    file.statements.findLast(ts.isImportDeclaration)?.moduleSpecifier.getText() ??
    /['"]/.exec(file.text.replace(/\/\/.*|\/\*[^]*?\*\//g, ''))?.[0];
  return sample?.startsWith('"') || text.includes("'") ? text : text.replaceAll('"', "'");
}
