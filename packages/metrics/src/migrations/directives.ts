import type { Tool } from '../contracts/tool.js';
import { type Directive, directivesIn } from '../guards/suppressions/read.js';
import { isScript, type Layout, layoutOfOther, layoutOfScript, parseSource } from '../languages/index.js';
import type { Compiler } from '../typescript/compiler.js';
import type { OwnFile } from './migration.js';

/** These tell a linter something true about the code, and hide no finding. */
const DECLARES = /^eslint \w/;

/** The directives that these tools obey, by their `tool`. */
export function obeyedBy(tools: readonly Tool[]): Set<string> {
  const names = tools.flatMap(({ suppressions = [], obeys }) => obeys ?? suppressions.map(({ tool }) => tool));
  return new Set(names.filter((name) => !DECLARES.test(name)));
}

export async function layoutOf(ts: Compiler, { path, text }: OwnFile): Promise<Layout | undefined> {
  return isScript(path) ? layoutOfScript(await parseSource(ts, path, text), text) : layoutOfOther(path, text);
}

export async function directivesOf(ts: Compiler, file: OwnFile, obeyed: ReadonlySet<string>): Promise<Directive[]> {
  const layout = await layoutOf(ts, file);
  return (layout ? directivesIn(file.path, layout) : []).filter(({ tool }) => obeyed.has(tool));
}
