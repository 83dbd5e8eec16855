import js from '@eslint/js';
import eslintPlugin from 'eslint-plugin-eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** The folders of `src`. Each may import only from those before it. */
const LAYERS = [
  'util',
  'api',
  'syntax',
  'project',
  'evaluate',
  'heuristics',
  'schema',
  'sdks',
  'model',
  'calls',
  'fixes',
  'rename',
  'lint',
  'rules',
  'cli',
];
/** These read JavaScript in general, and know nothing of Claude. */
const GENERAL_LAYERS = ['syntax', 'project', 'evaluate'];

const typesOnly = {
  group: ['@typescript-eslint/utils'],
  allowTypeImports: true,
  message: 'Loading it would cost more than the rest of the plugin. Import types only.',
};

const evaluatorEntry = {
  regex: '^(\\.\\./)+evaluate/(?!index\\.ts$)',
  message: 'Import the evaluator from evaluate/index.ts.',
};

function importDirection(layer, index) {
  const banned = [...LAYERS.slice(index + 1), ...(GENERAL_LAYERS.includes(layer) ? ['api'] : [])];
  const patterns = banned.map((other) => ({
    regex: `^(\\.\\./)+${other}(/|\\.ts$)`,
    message: `src/${layer} must not depend on src/${other}.`,
  }));
  return {
    files: [`src/${layer}/**/*.ts`],
    rules: { 'no-restricted-imports': ['error', { patterns: [typesOnly, evaluatorEntry, ...patterns] }] },
  };
}

export default defineConfig(
  // The examples hold faults on purpose. They have a config of their own, and a test holds its reports to a list.
  globalIgnores(['dist', 'examples']),
  { linterOptions: { reportUnusedDisableDirectives: 'error' } },
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { curly: ['error', 'multi-line'] } },
  {
    files: ['**/*.js'],
    languageOptions: { globals: { console: 'readonly', performance: 'readonly', process: 'readonly' } },
  },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreVoidReturningFunctions: true }],
      // `import { type X }` still loads the module.
      '@typescript-eslint/no-import-type-side-effects': 'error',
      // `node.type` is compared with strings, because the AST_NODE_TYPES enum would load @typescript-eslint/utils.
      '@typescript-eslint/no-unsafe-enum-comparison': 'off',
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowNumber: true, allowAny: false, allowBoolean: false, allowNullish: false, allowRegExp: false },
      ],
      'no-nested-ternary': 'error',
      'no-restricted-imports': ['error', { patterns: [typesOnly] }],
    },
  },
  LAYERS.map(importDirection),
  {
    files: ['src/rules/**/*.ts'],
    extends: [eslintPlugin.configs.recommended],
    rules: {
      // The reporter fills in `tool`, `where` and `fails` for every rule, which this check cannot see.
      'eslint-plugin/no-missing-placeholders': 'off',
      'eslint-plugin/require-meta-docs-description': ['error', { pattern: '^(Disallow|Enforce|Report|Require) ' }],
    },
  },
);
