import { realpathSync, writeFileSync } from 'node:fs';
import { readBytes } from '@ralph/core/base';
import type TS from 'typescript';
import { type View, viewOf } from './analysis/nodes.js';
import type { Compiler } from './compiler.js';
import type { Project } from './projects.js';
import { vueCompiler } from './syntax/vue-compiler.js';
import { programOf } from './workspace.js';

const BOM = '\uFEFF';

export async function openProject(ts: Compiler, project: Project): Promise<View> {
  return viewOf(ts, await programWithComponents(ts, project));
}

/** The compiler cannot read a Vue component, so its scripts stand beside it as `Name.vue.ts`, where imports find them. */
export async function programWithComponents(ts: Compiler, project: Project): Promise<TS.Program> {
  const scripts = new Map<string, string>();
  for (const path of project.components) {
    const script = await scriptOf(readSource(path) ?? '');
    if (script !== undefined) scripts.set(`${path}.ts`, script);
  }
  return programOf(ts, project, scripts);
}

/** The file of the program that stands for this one on disk. */
export function fileIn(program: TS.Program, path: string): TS.SourceFile | undefined {
  return program.getSourceFile(path.endsWith('.vue') ? `${path}.ts` : path);
}

/** The file on disk that a file of the program stands for. */
export function realFileOf(path: string): string {
  return path.endsWith('.vue.ts') && !readBytes(path) ? path.slice(0, -'.ts'.length) : path;
}

/** Without its byte order mark, as the compiler sees it. Undefined unless writing it back would give the same bytes. */
export function readSource(path: string): string | undefined {
  const bytes = readBytes(path);
  const text = bytes?.toString('utf8');
  if (!bytes || text === undefined || !Buffer.from(text).equals(bytes)) return undefined;
  return text.startsWith(BOM) ? text.slice(1) : text;
}

export function writeSource(path: string, text: string): void {
  const mark = readBytes(path)?.toString('utf8', 0, 3) === BOM ? BOM : '';
  writeFileSync(realpathSync(path), mark + text);
}

/** Everything else becomes spaces, so that positions stay the same. */
async function scriptOf(text: string): Promise<string | undefined> {
  const { script, scriptSetup, template } = (await vueCompiler()).parse(text, { sourceMap: false }).descriptor;
  const blocks = [script, scriptSetup]
    .filter((block) => block !== null)
    .sort((a, b) => a.loc.start.offset - b.loc.start.offset);
  if (blocks.length === 0 || blocks.some(({ lang }) => lang !== 'ts')) return undefined;
  let code = '';
  for (const { loc } of blocks) code += text.slice(code.length, loc.start.offset).replace(/[^\r\n]/g, ' ') + loc.source;
  // What the template mentions is used in ways that cannot be seen from here.
  const declared = new Set(code.match(/(?<=\b(?:function|const|let) )[\w$]+/g));
  const mentioned = new Set(template?.content.match(/[\w$]+/g)?.filter((word) => declared.has(word)));
  return `${code}\n;void [${[...mentioned].join(', ')}];\nexport {};\n`;
}
