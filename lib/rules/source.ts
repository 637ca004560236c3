import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import type { File } from '@/lib/git/file'

export type Source = { path: string; text: string }

/** UTF-8, or UTF-16 where a byte order mark says so. Lines end in `\n`. */
export function textOf({ content }: Pick<File, 'content'>): string {
  return legacyHookDecode(content).replace(/\r\n?/g, '\n')
}

/** Gives the line, counted from 1, of an offset into the text. */
export function lineFinder(text: string): (offset: number) => number {
  let [line, start] = [1, 0]
  // Offsets mostly come in order, so each search goes on from the last one.
  let end = text.indexOf('\n')
  return (offset) => {
    if (offset < start) [line, start, end] = [1, 0, text.indexOf('\n')]
    while (end >= 0 && end < offset)
      [line, start, end] = [line + 1, end + 1, text.indexOf('\n', end + 1)]
    return line
  }
}

/** Code without what a formatter changes. */
export function fingerprint(code: string): string {
  return code.replace(/[\s;,]+/g, '').replace(/["`]/g, "'")
}
