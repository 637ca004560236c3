import { setFlagsFromString } from 'node:v8'

/**
 * Optimising Prisma's WebAssembly costs a process some 60 MB that it never gives back, and gains
 * little, because query plans are cached. So only code that proves very hot is optimised.
 */
export function optimiseLate(): void {
  setFlagsFromString('--wasm-tiering-budget=1000000000')
}

/** A worker mostly waits, so it needs none of the 30 MB that V8 would keep for young objects. */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1')
}
