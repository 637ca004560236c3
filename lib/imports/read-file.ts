import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
import { Failure } from '@/lib/failure'
import type { Reading } from './entry'
import type { PreviewImport } from './preview-import'
import { readCsv } from './read-csv'
import { readMarkdown } from './read-markdown'

const READERS = { csv: readCsv, tsv: readCsv, md: readMarkdown, markdown: readMarkdown }

export function readFile(file: Omit<PreviewImport, 'project'>): Reading {
  const name = file.name.toLowerCase()
  const [, read] = Object.entries(READERS).find(([ending]) => name.endsWith(`.${ending}`)) ?? []
  if (!read) {
    throw new Failure('invalid', 'Save "{name}" as a .csv, .tsv or .md file.', { name: file.name })
  }
  const text = decode(Buffer.from(file.content, 'base64'), file.encoding)
  const reading = text.trim() ? read(text.replace(/\r+\n?/g, '\n'), file) : undefined
  if (reading?.entries.length) return reading
  throw new Failure('invalid', 'There is no requirement in "{name}".', { name: file.name })
}

/** Nothing in a file tells one old encoding from another, so none is guessed. */
function decode(bytes: Buffer, encoding: string): string {
  const text = new TextDecoder(getBOMEncoding(bytes) ?? encoding).decode(bytes)
  const at = text.search(/[\0\ufffd]/)
  if (at < 0) return text.replaceAll('\ufeff', '')
  throw new Failure(
    'invalid',
    'Line {line} is not text in {encoding}. Choose the encoding that the file has, or save it as UTF-8.',
    { line: text.slice(0, at).split('\n').length, encoding },
  )
}
