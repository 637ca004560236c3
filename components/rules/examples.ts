/** The front matter that a new rule starts from, for each kind. */
export const EXAMPLES = {
  text: "paths: src\nenforce:\n  kind: text\n  forbid: 'console\\.log\\('",
  syntax: 'enforce:\n  kind: syntax\n  language: [typescript, javascript]\n  forbid: require($$$)',
  layers: "paths: '*Controller.java'\nenforce:\n  kind: layers\n  forbid: '*{Dao,Mapper}.java'",
  tables: 'enforce:\n  kind: tables\n  registry: .countersign/tables.yaml',
  protected: 'paths: /vendor\nenforce:\n  kind: protected',
  'append-only': 'paths: db/migrations\nenforce:\n  kind: append-only\n  add: files',
  command: "paths: '*.py'\nenforce:\n  kind: command\n  run: ruff check .",
  guidance: 'paths: src',
}

type Example = keyof typeof EXAMPLES

export function isExample(name: string): name is Example {
  return Object.hasOwn(EXAMPLES, name)
}

/** Keeps the reason that has been typed below the front matter. */
export function withExample(text: string, example: Example): string {
  return `---\n${EXAMPLES[example]}\n---\n${text.replace(/^\s*---\n.*?^---\n?/ms, '')}`
}
