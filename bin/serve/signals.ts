// Under npm, one Ctrl-C arrives twice: from the terminal, and passed on.
const ECHO_MS = 1_000

/** Resolves at the first request to stop. A later one ends the process without waiting. */
export function stopRequested(): Promise<void> {
  let first: number | undefined
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => {
        if (first === undefined) console.log('Stopping…')
        first ??= Date.now()
        if (Date.now() - first > ECHO_MS) process.exit(1)
        resolve()
      })
    }
  })
}
