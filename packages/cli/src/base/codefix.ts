/** Whether an agent's name is one of the two that need no model. */
export function isCodefix(name: string): boolean {
  return name === 'codefix' || name === 'codefix:assert';
}
