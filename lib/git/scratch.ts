import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { dataPath } from '@/lib/instance/paths'

/** Lends a private folder. What a crash leaves behind is swept with the other caches. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  await mkdir(dataPath('scratch'), { recursive: true, mode: 0o700 })
  const folder = await mkdtemp(`${dataPath('scratch')}/`)
  try {
    return await use(folder)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
