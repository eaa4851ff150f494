export const TSCONFIG = JSON.stringify({
  compilerOptions: { strict: true, noEmit: true, lib: ['es5'], types: [], skipLibCheck: true },
  include: ['src'],
});
export const PRICE =
  'export function price(list: number, override?: number): number {\n  return override ?? list;\n}\n';
export const ESCAPE = 'export const size = (text: string): number => (text as any).lenght;\n';
