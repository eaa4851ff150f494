import type * as Sfc from '@vue/compiler-sfc';
import { shapeOfVue } from '../typescript/emit/vue.js';
import type { Component } from '../typescript/syntax/parse.js';
import { vueCompiler } from '../typescript/syntax/vue-compiler.js';
import { type Language, TYPES_IN_COMMENTS } from './language.js';
import { joinPieces, type Piece, withTypeParameters } from './pieces.js';

type Template = NonNullable<Sfc.SFCTemplateBlock['ast']>;
type TemplateNode = Template['children'][number];
type Location = Template['loc'];

export const vue: Language = {
  files: /\.vue$/i,
  kind: 'script',
  meaningful: TYPES_IN_COMMENTS,
  component: { read, emit: shapeOfVue },
};

async function read(text: string): Promise<Component> {
  const { descriptor, errors } = (await vueCompiler()).parse(text, {
    sourceMap: false,
    ignoreEmpty: false,
    templateParseOptions: { comments: true },
  });
  const { script, scriptSetup, template, styles } = descriptor;
  const scripts = [script, scriptSetup].filter((block) => block !== null);
  const nodes = flatten(template?.ast?.children ?? []);
  const generic = scriptSetup?.attrs.generic;
  const pieces = [
    ...(scriptSetup && typeof generic === 'string' ? [at(scriptSetup.loc, withTypeParameters(generic))] : []),
    ...scripts.map(({ loc, content }) => at(loc, content)),
    ...nodes.flatMap(expressionsOf),
  ];
  const languages = scripts.map(({ lang }) => lang);
  const isOutside = (offset: number): boolean =>
    ![...scripts, ...styles, template].some((it) => it && it.loc.start.offset <= offset && offset < it.loc.end.offset);
  const outer = [...text.matchAll(/<!--(?:(?!<!--|-->)[^])*-->/g)].filter(({ index }) => isOutside(index));
  return {
    code: joinPieces(pieces),
    extension: (['tsx', 'ts', 'jsx'] as const).find((language) => languages.includes(language)) ?? 'js',
    templateLanguage: template?.lang === 'html' ? undefined : template?.lang,
    unread:
      [...scripts, template].filter((block) => block?.src).length +
      (template?.content.match(/\sv-pre\b/g)?.length ?? 0),
    comments: [
      ...outer.map(({ index, 0: comment }) => ({ start: index, end: index + comment.length })),
      ...nodes
        .filter(({ loc }) => loc.source.startsWith('<!--'))
        .map(({ loc }) => ({ start: loc.start.offset, end: loc.end.offset })),
    ],
    errors: errors.map((error) => ({ line: ('loc' in error && error.loc?.start.line) || 1, message: error.message })),
  };
}

function flatten(roots: readonly TemplateNode[]): TemplateNode[] {
  const nodes = [...roots];
  for (const node of nodes) if ('tag' in node) for (const child of node.children) nodes.push(child);
  return nodes;
}

function expressionsOf(node: TemplateNode): Piece[] {
  if ('content' in node && typeof node.content === 'object' && node.loc.source.startsWith('{{')) {
    return [at(node.content.loc, `(${node.content.loc.source})`)];
  }
  return ('tag' in node ? node.props : []).flatMap((prop) => {
    if (!('exp' in prop)) return [];
    const argument = prop.arg?.loc.source.startsWith('[') ? [at(prop.arg.loc, prop.arg.loc.source)] : [];
    return prop.exp ? [...argument, at(prop.exp.loc, statementFor(prop.name, prop.exp.loc.source))] : argument;
  });
}

function statementFor(directive: string, code: string): string {
  if (directive === 'on') return `($event) => {${code}}`;
  if (directive === 'slot') return `(${code}) => {}`;
  const split = directive === 'for' ? /\s(?:in|of)\s/.exec(code) : null;
  if (!split) return `(${code})`;
  const names = code.slice(0, split.index).trim();
  return `${names.startsWith('(') ? names : `(${names})`} => (${code.slice(split.index + split[0].length)})`;
}

function at({ start }: Location, code: string): Piece {
  return { line: start.line, offset: start.offset, code };
}
