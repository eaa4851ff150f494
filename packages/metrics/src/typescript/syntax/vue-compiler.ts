import type * as Sfc from '@vue/compiler-sfc';

/** The build for browsers is one file; the one for Node asks for dozens of optional template engines. */
export function vueCompiler(): Promise<typeof Sfc> {
  return import('@vue/compiler-sfc/dist/compiler-sfc.esm-browser.js');
}
