import type { Tool } from '../contracts/tool.js';
import { checkersAt, toolsRunBy } from '../goals/commands.js';
import { type Directive, directivesIn } from '../guards/suppressions/read.js';
import { isScript, layoutOfOther, layoutOfScript, parseSource } from '../languages/index.js';
import { tsc } from '../tools/tsc/index.js';
import type { Compiler } from '../typescript/compiler.js';
import type { OwnFile } from './migration.js';

/** These tell a linter something true about the code, and hide no finding. */
const DECLARES = /^eslint \w/;

/** The checkers that the project runs. The compiler is always among them, since Ralph has its own. */
export function toolsOf(cwd: string): Tool[] {
  const commands = checkersAt(cwd).flatMap(({ ways: [way = []] }) => way);
  return [...new Set([tsc, ...toolsRunBy(commands, cwd)])];
}

/** The directives that one of these tools obeys. Nothing could show that another one has lost its finding. */
export async function countedDirectives(ts: Compiler, file: OwnFile, tools: readonly Tool[]): Promise<Directive[]> {
  const { path, text } = file;
  const obeyed = new Set(
    tools.flatMap(({ suppressions = [], obeys }) => obeys ?? suppressions.map(({ tool }) => tool)),
  );
  const layout = isScript(path) ? layoutOfScript(await parseSource(ts, path, text), text) : layoutOfOther(path, text);
  return (layout ? directivesIn(path, layout) : []).filter(({ tool }) => obeyed.has(tool) && !DECLARES.test(tool));
}
