import { Command } from 'commander'
import { type DataOptions, dataOption, enterInstance } from '@/bin/options'

export const command = new Command('doctor')
  .description('check the database, git, the sandbox, the model and the disk, and name each fix')
  .addOption(dataOption())
  .action(async (options: DataOptions) => {
    enterInstance(options)
    const { examine } = await import('@/bin/doctor/examine')
    for await (const { part, ok, detail } of examine()) {
      console.log(`${ok ? 'ok  ' : 'FAIL'}  ${part.padEnd(8)}  ${detail}`)
      if (!ok) process.exitCode = 1
    }
  })
