import claudeTools from 'eslint-plugin-claude-tools';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

export default defineConfig(tseslint.configs.strict, claudeTools.configs.recommended);
