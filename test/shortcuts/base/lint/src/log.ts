export const log = {
  lines: [] as string[],
  warn(text: string): void {
    this.lines.push(text);
  },
};
