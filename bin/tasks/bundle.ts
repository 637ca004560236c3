import type { BuildOptions, Plugin } from 'esbuild'

/**
 * In a split bundle, `await import()` of a CommonJS package gives only `default`, where Node and
 * the tests give every name. A module that exports `then` can resolve to the whole of it.
 */
const namedLazyImports: Plugin = {
  name: 'named-lazy-imports',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@?\w[^:]*$/ }, ({ path, kind, importer }) =>
      kind === 'dynamic-import' && !importer.includes('node_modules')
        ? { path, namespace: 'lazy' }
        : undefined,
    )
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `import * as all from '${path}'; export const then = (resolve) => resolve(all)`,
      resolveDir: '.',
    }))
  },
}

/** How the command and the worker are bundled. One file loads much faster than a thousand. */
export const BUNDLE = {
  bundle: true,
  splitting: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  chunkNames: 'chunks/[name]-[hash]',
  // Native code, and what libraries load only for features that the board doesn't use.
  external: ['@ast-grep/*', 'pg-native', 'typescript'],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
  plugins: [namedLazyImports],
  logLevel: 'warning',
} satisfies BuildOptions
