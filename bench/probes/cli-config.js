// The config for timing ESLint's own command.
export { CONFIG as default } from './setup.js';
