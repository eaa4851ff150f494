import { type Language, TYPES_IN_COMMENTS } from './language.js';

export const javascript: Language = {
  files: /\.(?:[cm]?[jt]s|[jt]sx)$/i,
  kind: 'script',
  meaningful: TYPES_IN_COMMENTS,
};

export function isJavaScript(path: string): boolean {
  return /\.[cm]?jsx?$/.test(path);
}

export function isTypeScript(path: string): boolean {
  return /\.(?:[cm]?ts|tsx)$/i.test(path);
}

export function isDeclarations(path: string): boolean {
  return /\.d\.(?:[^./]+\.)?[cm]?ts$/i.test(path);
}
