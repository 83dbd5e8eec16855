const GENERATED =
  /^(?:node_modules|dist|build|out|coverage|target|venv|__pycache__|storybook-static|\.(?:git|next|nuxt|output|svelte-kit|astro|turbo|cache|parcel-cache|vercel|wrangler|yarn|pnpm-store|venv|tox|gradle|terraform))$/;

/** Whether a folder that git ignores is a tool's output, as `.next` is, and so holds no code that a person wrote. */
export function isGeneratedFolder(name: string): boolean {
  return GENERATED.test(name);
}

const BUILD_FOLDERS = /^(?:(?:\.|dist|build|lib|out|src|esm|cjs|types)\/)*/;

/** A path without what a build changes in it: `tools` for `dist/tools.js` and for `src/tools.ts`. */
export function withoutBuild(file: string): string {
  return file.replace(BUILD_FOLDERS, '').replace(/(?:\.d)?\.[cm]?[jt]sx?$/, '');
}
