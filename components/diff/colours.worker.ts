import { createHighlighterCore, type LanguageInput, type ThemeRegistration } from 'shiki/core'
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript'
import type { Block } from './blocks'

export type Token = { text: string; color: string | undefined }
export type Coloured = { id: number; lines: Token[][] }

type Grammar = [name: string, endings: string, load: LanguageInput]

const GRAMMARS: Grammar[] = [
  ['typescript', 'ts mts cts', () => import('shiki/langs/typescript.mjs')],
  ['tsx', 'tsx js jsx mjs cjs', () => import('shiki/langs/tsx.mjs')],
  ['python', 'py pyi', () => import('shiki/langs/python.mjs')],
  ['java', 'java', () => import('shiki/langs/java.mjs')],
  ['kotlin', 'kt kts', () => import('shiki/langs/kotlin.mjs')],
  ['go', 'go', () => import('shiki/langs/go.mjs')],
  ['rust', 'rs', () => import('shiki/langs/rust.mjs')],
  ['c', 'c h cc cpp hpp', () => import('shiki/langs/c.mjs')],
  ['csharp', 'cs', () => import('shiki/langs/csharp.mjs')],
  ['shellscript', 'sh bash zsh', () => import('shiki/langs/shellscript.mjs')],
  ['sql', 'sql', () => import('shiki/langs/sql.mjs')],
  ['css', 'css scss less', () => import('shiki/langs/css.mjs')],
  ['xml', 'xml svg html vue', () => import('shiki/langs/xml.mjs')],
  ['jsonc', 'json jsonc', () => import('shiki/langs/jsonc.mjs')],
  ['yaml', 'yml yaml', () => import('shiki/langs/yaml.mjs')],
  ['toml', 'toml', () => import('shiki/langs/toml.mjs')],
  ['markdown', 'md', () => import('shiki/langs/markdown.mjs')],
]

// Red and green are the diff's own, and each of these is legible on both.
const COLOURS = {
  'keyword, storage, entity.name.tag, markup.heading': 'light-dark(#7031b8, #d2b0ff)',
  'string, markup.inline.raw': 'light-dark(#0b5c70, #86d3e6)',
  'constant, support.type.property-name': 'light-dark(#8a4600, #f2bd8a)',
  'entity.name.function, entity.name.type': 'var(--color-blue)',
  comment: 'var(--color-quiet)',
  'keyword.operator': 'inherit',
}

const theme: ThemeRegistration = {
  name: 'board',
  fg: 'inherit',
  bg: 'transparent',
  settings: Object.entries(COLOURS).map(([scope, foreground]) => ({
    scope,
    settings: { foreground },
  })),
}

const ready = createHighlighterCore({
  themes: [theme],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
})

async function colour({ path, texts }: Block): Promise<Token[][]> {
  const ending = path.slice(path.lastIndexOf('.') + 1).toLowerCase()
  const [lang, , load] = GRAMMARS.find(([, endings]) => endings.split(' ').includes(ending)) ?? []
  if (!lang || !load) return []
  const highlighter = await ready
  if (!highlighter.getLoadedLanguages().includes(lang)) await highlighter.loadLanguage(load)
  return highlighter
    .codeToTokensBase(texts.join('\n'), { lang, theme: 'board', tokenizeMaxLineLength: 1_000 })
    .map((line) => line.map(({ content, color }) => ({ text: content, color })))
}

addEventListener('message', async ({ data }: MessageEvent<Block & { id: number }>) => {
  postMessage({ id: data.id, lines: await colour(data) } satisfies Coloured)
})
