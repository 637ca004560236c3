import { z } from 'zod'
import { filesOf } from '@/agents/session'
import { Path } from './text-file'
import { tool } from './tool'

export const writeFile = tool({
  name: 'write_file',
  description: 'Create a file, or replace all of it. For a part of a file, use edit_file.',
  input: z.object({ path: Path, content: z.string() }),
  target: ({ path }) => ({ path }),
  async run({ path, content }, session) {
    const old = await filesOf(session).read(path)
    const mode = old?.mode === '100755' ? old.mode : '100644'
    return {
      text: `${old ? 'Replaced' : 'Created'} ${path}.`,
      edits: [{ path, file: { mode, content: Buffer.from(content) } }],
    }
  },
})
