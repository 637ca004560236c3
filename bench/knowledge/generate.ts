import { readFileSync } from 'node:fs'
import { parse, stringify } from 'yaml'
import { z } from 'zod'

const Words = z.tuple([z.string(), z.string(), z.string()])
const Corpus = z.object({
  domains: z.record(z.string(), z.tuple([z.string(), z.string()])),
  aspects: z.record(z.string(), z.object({ en: Words, zh: Words })),
  asides: z.object({ en: z.array(z.string()), zh: z.array(z.string()) }),
})

/** A third of the pages are Chinese. A quarter have keywords in their own language alone. */
export function generatePages(): [path: string, source: string][] {
  const corpus = Corpus.parse(parse(readFileSync('bench/knowledge/pages.yaml', 'utf8')))
  const domains = Object.entries(corpus.domains)
  return domains.flatMap(([domain, names], row) =>
    Object.entries(corpus.aspects).map(([aspect, words], column): [string, string] => {
      const side = (row + column) % 3 === 0 ? 1 : 0
      const [own, other] = side ? (['zh', 'en'] as const) : (['en', 'zh'] as const)
      const [title, keywords, text] = words[own].map((each) => each.replaceAll('NAME', names[side]))
      const asides = [...corpus.asides[own], ...corpus.asides[own]].map((aside, index) => {
        const [, others] = domains[(row + 1 + ((column + index) % 19)) % domains.length] ?? []
        return aside.replace('OTHER', others?.[side] ?? '')
      })
      const isBilingual = (row + 2 * column + (column >> 1)) % 4 > 0
      const fields = {
        title,
        domain,
        paths: [`services/${domain}`],
        keywords: isBilingual ? [...names, keywords, words[other][1]] : [names[side], keywords],
      }
      const path = aspect.replace(/\w+$/, (name) => `${domain}/${name}.md`)
      return [path, `---\n${stringify(fields)}---\n${text}\n\n${asides.join(' ')}\n`]
    }),
  )
}
