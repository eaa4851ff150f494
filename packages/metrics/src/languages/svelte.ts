import type { AST } from 'svelte/compiler';
import * as z from 'zod';
import { shapeOf } from '../typescript/emit/javascript.js';
import type { EmitInputs } from '../typescript/emit/vue.js';
import type { Component } from '../typescript/syntax/parse.js';
import { type Language, TYPES_IN_COMMENTS } from './language.js';
import { joinPieces, type Piece, withTypeParameters } from './pieces.js';

const Placed = z.object({
  start: z.number(),
  end: z.number(),
  typeAnnotation: z.object({ end: z.number() }).optional().catch(undefined),
});
const Failure = z.object({ message: z.string(), start: z.object({ line: z.number() }) });

const STYLE = /(?<=^<style\b[^>]{0,200}>)[^]*?(?=<\/style>)/gm;
/** The fields of a template's nodes that hold code. */
const EXPRESSIONS = /^(?:expression|test|key|tag)$/;
const PATTERNS = /^(?:EachBlock\.context|AwaitBlock\.(?:value|error)|SnippetBlock\.parameters)$/;

export const svelte: Language = {
  files: /\.svelte$/i,
  kind: 'script',
  meaningful: TYPES_IN_COMMENTS,
  component: { read, emit },
};

async function read(text: string): Promise<Component> {
  const { parse } = await import('svelte/compiler');
  const component: Component = {
    code: '',
    extension: 'js',
    templateLanguage: undefined,
    comments: [],
    errors: [],
    unread: 0,
  };
  let root: AST.Root;
  try {
    root = parse(withoutStyles(text), { modern: true });
  } catch (error) {
    const { message, start } = Failure.parse(error);
    return { ...component, errors: [{ line: start.line, message: message.split('\n', 1).join('') }] };
  }
  const scripts = [root.module, root.instance].flatMap((script) => script ?? []);
  const pieces = scripts.flatMap((script) => {
    const generics = attributeOf(script, 'generics');
    return [
      ...(generics ? pieceOf(text, script, () => withTypeParameters(generics)) : []),
      ...pieceOf(text, script.content, String),
    ];
  });
  const nodes: unknown[] = [root.fragment];
  for (const node of nodes) {
    if (typeof node !== 'object' || node === null) continue;
    const type = 'type' in node ? String(node.type) : '';
    if (type === 'Comment') component.comments.push(Placed.parse(node));
    for (const [field, value] of Object.entries(node)) {
      if (EXPRESSIONS.test(field)) pieces.push(...pieceOf(text, value, (code) => `(${code})`));
      else if (PATTERNS.test(`${type}.${field}`)) pieces.push(...pieceOf(text, value, (code) => `(${code}) => {}`));
      else if (field === 'declaration') pieces.push(...pieceOf(text, value, (code) => `{${code}}`));
      else nodes.push(value);
    }
  }
  const isTyped = scripts.some((script) => /^(?:ts|typescript)$/.test(attributeOf(script, 'lang') ?? ''));
  const unread = scripts.filter((script) => attributeOf(script, 'src')).length;
  return { ...component, code: joinPieces(pieces), extension: isTyped ? 'ts' : 'js', unread };
}

async function emit(path: string, text: string, { ts }: EmitInputs): Promise<string> {
  const { compile } = await import('svelte/compiler');
  const { js } = compile(withoutStyles(text), { filename: path, cssHash: () => 'same' });
  return JSON.stringify([shapeOf(ts, js.code), text.replaceAll('\r\n', '\n').match(STYLE)]);
}

/** The compiler reads only plain CSS. Positions stay the same. */
function withoutStyles(text: string): string {
  return text.replace(STYLE, (style) => style.replace(/\S/g, ' '));
}

function attributeOf({ attributes }: AST.Script, wanted: string): string | undefined {
  const value = attributes.find(({ name }) => name === wanted)?.value;
  return Array.isArray(value) && value[0]?.type === 'Text' ? value[0].data : undefined;
}

/** The code of a node, or of a list of them. A pattern's range leaves out its type. */
function pieceOf(text: string, nodes: unknown, toStatement: (code: string) => string): Piece[] {
  const placed = z.array(Placed).safeParse([nodes].flat()).data ?? [];
  const [first, last] = [placed[0], placed.at(-1)];
  if (!first || !last) return [];
  const code = text.slice(first.start, Math.max(last.end, last.typeAnnotation?.end ?? 0));
  return [{ line: text.slice(0, first.start).split('\n').length, offset: first.start, code: toStatement(code) }];
}
