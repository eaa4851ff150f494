// Utilities that all three packages use.
export * from './errors.js';
export * from './files.js';
export * from './limits.js';
export * from './lookup.js';
export * from './test-path.js';
export * from './text.js';
