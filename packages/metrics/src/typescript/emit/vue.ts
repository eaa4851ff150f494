import { dirname } from 'node:path';
import { pathFrom } from '@ralph/core/base';
import type { SFCDescriptor } from '@vue/compiler-sfc';
import type TS from 'typescript';
import type { Compiler } from '../compiler.js';
import { diskWith, type Overrides } from '../disk.js';
import { vueCompiler } from '../syntax/vue-compiler.js';
import { shapeOf, transpile } from './javascript.js';

export interface EmitInputs {
  ts: Compiler;
  options: TS.CompilerOptions;
  /** The changed files, from which `defineProps` may import its type. */
  texts: Overrides;
}

export async function shapeOfVue(path: string, text: string, inputs: EmitInputs): Promise<string> {
  const { ts, options } = inputs;
  const sfc = await vueCompiler();
  const { descriptor, errors } = sfc.parse(withRelativeImports(path, text, inputs), {
    filename: path,
    sourceMap: false,
    templateParseOptions: { comments: false },
  });
  if (errors[0]) throw errors[0];
  const { script, scriptSetup, template, styles, customBlocks } = descriptor;
  const isHtml = template !== null && !template.lang && !template.src;
  const parts = (script ?? scriptSetup) ? [await compileScript(descriptor, isHtml, inputs)] : [];
  if (isHtml && !scriptSetup) {
    const compilerOptions = { comments: false, expressionPlugins: ['typescript' as const] };
    const compiled = sfc.compileTemplate({ id: 'same', filename: path, source: template.content, compilerOptions });
    if (compiled.errors[0]) throw compiled.errors[0];
    parts.push(compiled.code);
  }
  const name = `${path}.${[script, scriptSetup].some((block) => block?.lang?.endsWith('x')) ? 'tsx' : 'ts'}`;
  const rest = [...styles, ...customBlocks, ...(template && !isHtml ? [template] : [])];
  return JSON.stringify([
    parts.map((code) => shapeOf(ts, transpile(ts, name, code, options))),
    script?.src,
    rest.map(({ type, attrs, content }) => [type, attrs, content.replaceAll('\r\n', '\n')]),
  ]);
}

async function compileScript(descriptor: SFCDescriptor, inlineTemplate: boolean, inputs: EmitInputs): Promise<string> {
  const sfc = await vueCompiler();
  const disk = diskWith(inputs.ts, inputs.texts);
  const read: string[] = [];
  const fs = {
    fileExists: (path: string) => disk.fileExists(path),
    readFile(path: string) {
      read.push(path);
      return withRelativeImports(path, disk.readFile(path) ?? '', inputs);
    },
  };
  try {
    const templateOptions = { compilerOptions: { comments: false } };
    return sfc.compileScript(descriptor, { id: 'same', inlineTemplate, templateOptions, fs }).content;
  } finally {
    // The compiler remembers types by path, and the next call may give that path another text.
    for (const path of read) sfc.invalidateTypeCache(path);
  }
}

/** This build of Vue's compiler follows only relative imports, so aliases and packages are resolved for it. */
function withRelativeImports(path: string, text: string, { ts, options, texts }: EmitInputs): string {
  const disk = diskWith(ts, texts);
  return text.replace(/(?<=\bfrom ?["'])[^."'\n][^"'\n]{0,200}(?=["'])/g, (name) => {
    const target = name !== 'vue' && ts.resolveModuleName(name, path, options, disk).resolvedModule?.resolvedFileName;
    return target ? `./${pathFrom(dirname(path), target)}` : name;
  });
}
