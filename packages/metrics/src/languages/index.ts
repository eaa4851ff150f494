import type { Compiler } from '../typescript/compiler.js';
import type { Source } from '../typescript/syntax/parse.js';
import { type Layout, layoutBy } from './comments.js';
import { javascript } from './javascript.js';
import type { Language } from './language.js';
import { OTHER_LANGUAGES, python } from './others.js';
import { svelte } from './svelte.js';
import { vue } from './vue.js';

export * from './comments.js';
export { isDeclarations, isJavaScript, isTypeScript } from './javascript.js';
export { ANY_COMMENT, python } from './others.js';

const LANGUAGES: readonly Language[] = [javascript, vue, svelte, python, ...OTHER_LANGUAGES];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}

export function isScript(path: string): boolean {
  return languageOf(path)?.kind === 'script';
}

export function isCode(path: string): boolean {
  return isScript(path) || languageOf(path)?.kind === 'code';
}

export function isComponent(path: string): boolean {
  return languageOf(path)?.component !== undefined;
}

export async function parseSource(ts: Compiler, path: string, text: string): Promise<Source> {
  const component = await languageOf(path)?.component?.read(text);
  const name = component ? `${path}.${component.extension}` : path;
  const file = ts.createSourceFile(name, component?.code ?? text, ts.ScriptTarget.Latest, true);
  return { ts, path, component, file };
}

/** Undefined for a script, and for a language whose comments are not known. */
export function layoutOfOther(path: string, text: string): Layout | undefined {
  const lexer = languageOf(path)?.comments;
  return lexer && layoutBy(lexer, text);
}
