import type { EmitInputs } from '../typescript/emit/vue.js';
import type { Component } from '../typescript/syntax/parse.js';

/** All that Ralph knows of one kind of file. */
export interface Language {
  files: RegExp;
  /** A `script` is code that the compiler can parse. Styles and pages are `markup`. */
  kind: 'script' | 'code' | 'markup' | 'data';
  /** For what is no script: the first group is a comment, and the other branches step over strings. */
  comments?: RegExp;
  /** Comments that are part of the program, such as types in JSDoc. */
  meaningful?: RegExp;
  /** For a file that holds scripts beside a template. */
  component?: {
    read(text: string): Promise<Component>;
    /** What it compiles to, comparable like `shapeOf`. `path` is absolute. Throws if it does not compile. */
    emit(path: string, text: string, inputs: EmitInputs): Promise<string>;
  };
}

export const TYPES_IN_COMMENTS =
  /^\/\*\*[^]*@(?:(?:type|param|arg|argument|returns?|typedef|property|prop|this|satisfies|extends|augments|implements|enum)\s*\{|(?:template|import|callback|overload|constructor|class|var|jsx\w*)\b)|^\/\/\/\s*<reference\s/;
export const SLASHES = /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/.source;
export const LONG_QUOTED = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)/.source;
export const QUOTED = /"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?/.source;
