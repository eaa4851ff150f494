export * from './constants.js';
export * from './exports.js';
export * from './parse.js';
export * from './tokens.js';
