import type TS from 'typescript';
import type { Compiler } from '../compiler.js';
import { childrenOf } from '../syntax/parse.js';

/**
 * Whether two versions of one file compile to the same JavaScript, but for comments, layout and needless parentheses.
 * The file is compiled alone: what its types do to other files, through decorator metadata, is not seen here.
 */
export function emitsTheSame(
  ts: Compiler,
  path: string,
  before: string,
  after: string,
  options: TS.CompilerOptions,
): boolean {
  return shapeOf(ts, transpile(ts, path, before, options)) === shapeOf(ts, transpile(ts, path, after, options));
}

export function transpile(ts: Compiler, path: string, text: string, options: TS.CompilerOptions): string {
  const commonJs = ts.ModuleKind.CommonJS;
  const compilerOptions = {
    ...emitting(options),
    // Alone, a file cannot tell from its package.json which kind of module it is. These two drop no kind of import.
    module: 'Preserve' in ts.ModuleKind ? ts.ModuleKind.Preserve : commonJs,
    moduleResolution: undefined,
    preserveConstEnums: true,
  };
  return ts.transpileModule(text, {
    fileName: path,
    compilerOptions: { target: targetOf(ts, options), ...compilerOptions },
  }).outputText;
}

/** The project's options, less those that stop the emit, add other output or say where it goes. */
export function emitting(options: TS.CompilerOptions): TS.CompilerOptions {
  const off =
    'noEmit noEmitOnError emitDeclarationOnly declaration declarationMap isolatedDeclarations composite incremental ' +
    'sourceMap inlineSourceMap inlineSources emitBOM';
  const places = 'outFile out outDir rootDir declarationDir tsBuildInfoFile mapRoot sourceRoot';
  return {
    ...options,
    ...Object.fromEntries(off.split(' ').map((name) => [name, false])),
    ...Object.fromEntries(places.split(' ').map((name) => [name, undefined])),
  };
}

function targetOf(ts: Compiler, options: TS.CompilerOptions): TS.ScriptTarget | undefined {
  // With no tsconfig, the file is most likely run with its types stripped.
  if (options.configFilePath === undefined) return ts.ScriptTarget.ESNext;
  const isNode = (options.module ?? 0) >= ts.ModuleKind.Node16 && (options.module ?? 0) <= ts.ModuleKind.NodeNext;
  return isNode ? ts.ScriptTarget.ES2022 : ts.getDefaultCompilerOptions().target;
}

/** The syntax tree as text. It is empty for a file that does nothing. */
export function shapeOf(ts: Compiler, javascript: string): string {
  const file = ts.createSourceFile('emitted.jsx', javascript, ts.ScriptTarget.Latest, true);
  const parts: string[] = javascript.startsWith('#!') ? javascript.split(/\r?\n/, 1) : [];
  const stack: (TS.Node | undefined)[] = file.statements.filter((node) => !isInert(ts, node)).reverse();
  while (stack.length > 0) {
    const node = stack.pop();
    if (node && ts.isParenthesizedExpression(node)) stack.push(node.expression);
    else if (node && namesItself(ts, node)) parts.push(`(shorthand ${node.name.getText()})`);
    else if (node) {
      parts.push(`(${node.kind} ${JSON.stringify(detailOf(ts, node))}`);
      stack.push(undefined);
      for (const child of childrenOf(ts, node).reverse()) if (!isLayout(ts, child)) stack.push(child);
    } else parts.push(')');
  }
  // These comments choose the function that JSX calls, when a later tool compiles it.
  const pragmas = javascript.match(/@jsx\w* +\S+/g) ?? [];
  const isJustStrict = file.statements.every(
    (node) => isInert(ts, node) || /^["']use strict["'];?$/.test(node.getText()),
  );
  return isJustStrict ? '' : [...pragmas, ...parts].join('');
}

/** `{ x }` has to become `{ x: x }` before it can take an assertion. Only for `__proto__` do the two differ. */
function namesItself(ts: Compiler, node: TS.Node): node is TS.PropertyAssignment | TS.ShorthandPropertyAssignment {
  if (ts.isShorthandPropertyAssignment(node)) return !node.objectAssignmentInitializer;
  if (!ts.isPropertyAssignment(node) || !ts.isIdentifier(node.name) || node.name.text === '__proto__') return false;
  return ts.isIdentifier(node.initializer) && node.initializer.text === node.name.text;
}

function isInert(ts: Compiler, node: TS.Node): boolean {
  return ts.isEmptyStatement(node) || (ts.isExportDeclaration(node) && /^export \{\s*\};?$/.test(node.getText()));
}

function isLayout(ts: Compiler, node: TS.Node): boolean {
  if (ts.isJsxText(node)) return node.containsOnlyTriviaWhiteSpaces;
  if (ts.isJsxExpression(node)) return node.expression === undefined;
  return ts.isEmptyStatement(node) && ts.isBlock(node.parent);
}

/** What tells apart two nodes of one kind with the same children. */
export function detailOf(ts: Compiler, node: TS.Node): unknown {
  if (ts.isJsxText(node)) return jsxText(node.text);
  if (ts.isTemplateLiteralToken(node)) return node.getText().replaceAll('\r\n', '\n');
  if (ts.isMemberName(node) || ts.isLiteralExpression(node)) return node.text;
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) return node.operator;
  if (ts.isVariableDeclarationList(node)) return node.flags & ts.NodeFlags.BlockScoped;
  if (ts.isForStatement(node)) return [node.initializer, node.condition, node.incrementor].map(Boolean);
  if (ts.isBindingElement(node)) return Boolean(node.propertyName);
  // `(a?.b).c` throws where `a?.b.c` does not.
  return ts.isOptionalChain(node);
}

/** JSX drops the white space around line breaks. */
function jsxText(text: string): string {
  const lines = text.split(/\r?\n/);
  return lines
    .map((line, at) => (at > 0 ? line.trimStart() : line))
    .map((line, at) => (at < lines.length - 1 ? line.trimEnd() : line))
    .filter(Boolean)
    .join(' ');
}
