import { type Language, LONG_QUOTED, QUOTED, SLASHES } from './language.js';

const MARKUP = /<!--[^]*?(?:-->|$)/.source;
const AFTER_HASH = new RegExp(`(#[^\\n]*)|${LONG_QUOTED}|${QUOTED}`, 'g');
const AS_IN_C = new RegExp(`(${SLASHES})|${LONG_QUOTED}|"(?:[^"\\\\\\n]|\\\\[^])*"?|'\\\\?.'|\`[^\`]*\`?`, 'g');
const AS_IN_HTML = new RegExp(`(${MARKUP}|${SLASHES})|"[^"\\n]*"`, 'g');
const AS_IN_MARKDOWN = new RegExp(`(${MARKUP})|\`\`\`[^]*?(?:\`\`\`|$)|\`[^\`\\n]*\``, 'g');

/** What is a comment in most languages, for those that are not known. */
export const ANY_COMMENT = new RegExp(
  `(${MARKUP}|(?<!:)(?:${SLASHES})|(?<=^|\\s)(?:#|--|;+|%)[ \\t][^\\n]*|(?<=\\S[ \\t]+)#[^\\n]*)`,
  'gm',
);

export const python: Language = {
  files: /\.pyi?$/i,
  kind: 'code',
  comments: AFTER_HASH,
  meaningful: /^#!|^#\s*type:|coding[:=]/,
};

/** Languages of which Ralph knows only the comments. */
export const OTHER_LANGUAGES: readonly Language[] = [
  { files: /\.(?:[ch](?:c|h|pp|xx)?|mm?|go|rs|java|kts?|scala|cs|swift|dart)$/i, kind: 'code', comments: AS_IN_C },
  {
    files: /\.php$/i,
    kind: 'code',
    comments: AS_IN_C,
    meaningful: /^\/\*\*[^]*@(?:var|param|return|template|property)\b/,
  },
  { files: /\.(?:rb|sh|bash|exs?)$/i, kind: 'code', comments: AFTER_HASH, meaningful: /^#!/ },
  { files: /\.astro$/i, kind: 'code', comments: AS_IN_HTML },
  { files: /\.lua$/i, kind: 'code' },
  { files: /\.html?$/i, kind: 'markup', comments: AS_IN_HTML },
  { files: /\.(?:s?css|less)$/i, kind: 'markup', comments: AS_IN_C },
  { files: /\.(?:ya?ml|toml|pl|r|tf)$/i, kind: 'data', comments: AFTER_HASH },
  { files: /\.json[c5]?$/i, kind: 'data', comments: AS_IN_C },
  { files: /\.(?:mdx?|markdown)$/i, kind: 'data', comments: AS_IN_MARKDOWN },
];
