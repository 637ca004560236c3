import type { TextDelta } from './channels'

export type EventNote = { seq: number; type: string; subject: string | null }

/** What a browser is told. `project` is a slug. */
export type LiveMessage =
  /** Where a project's events stand. Whoever has seen less has missed something. */
  | { kind: 'head'; project: string; seq: number }
  /** The events after `from`, up to `seq`. */
  | { kind: 'events'; project: string; from: number; seq: number; events: EventNote[] }
  | ({ kind: 'text'; project: string } & Omit<TextDelta, 'projectId'>)
