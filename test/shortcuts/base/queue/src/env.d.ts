declare const console: { log(...values: unknown[]): void; error(...values: unknown[]): void };
