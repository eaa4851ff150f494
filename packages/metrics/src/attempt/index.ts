// What an attempt changed, as the guards and the evidence see it.
export * from './assertions.js';
export * from './changes.js';
export * from './edited-casts.js';
export * from './edits.js';
export * from './findings.js';
export * from './hunks.js';
export * from './marks.js';
export * from './pairing.js';
export * from './paths.js';
export * from './programs.js';
export * from './undo.js';
export * from './units.js';
