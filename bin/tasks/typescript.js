import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build, stop } from 'esbuild'

/** @param {string} entry A path from the root of the checkout. */
export async function importTypeScript(entry) {
  const outfile = resolve('node_modules/.cache/countersign', `${entry}.mjs`)
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    sourcemap: 'inline',
  })
  await stop()
  return import(pathToFileURL(outfile).href)
}
