// The config for sections that time ESLint's own command.
import { configFor } from './setup.js';

export default await configFor('ours');
