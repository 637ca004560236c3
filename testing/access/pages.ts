import { resolve } from 'node:path'
import { isValidElement, type ReactNode } from 'react'
import { type Entry, type Next, pathOf, redirected, shapeOf, turnedAway } from './entry'

/** A page is called without its layouts, as Next does when a link is followed. */
export async function pageIn(file: string, next: Next): Promise<Entry> {
  const page = await import(resolve(file))
  return {
    name: `page ${pathOf(file)}`,
    schema: shapeOf(file),
    async call(headers, input) {
      next.enter(new Headers(headers))
      const rest = file.match(/\[\.\.\.(\w+)\]/)?.[1]
      const params = rest ? { ...input, [rest]: `${input[rest]}`.split('/') } : input
      const props = { params: Promise.resolve(params), searchParams: Promise.resolve(next.query) }
      try {
        const shown = [
          await page.generateMetadata?.(props),
          await render(await page.default(props)),
        ]
        return { code: 'ok', text: JSON.stringify(shown) }
      } catch (error) {
        return turnedAway(error)
      }
    },
  }
}

/** Runs the server components that read something, and keeps what the others are given. */
async function render(node: unknown): Promise<unknown> {
  if (Array.isArray(node)) return Promise.all(node.map(render))
  if (!isValidElement<Record<string, ReactNode>>(node)) return node
  const { type, props } = node
  if (typeof type === 'function' && type.constructor.name === 'AsyncFunction') {
    return render(await Reflect.apply(type, null, [props]))
  }
  return render(Object.values(props))
}

export async function actionsIn(file: string, next: Next): Promise<Entry[]> {
  const actions = await import(resolve(file))
  return Object.keys(actions).map((name) => ({
    name,
    schema: next.schemaOf(actions[name]),
    async call(headers, input) {
      next.enter(new Headers(headers))
      try {
        const result = await actions[name](input)
        return { code: result.ok ? 'ok' : result.error.code, text: JSON.stringify(result) }
      } catch (error) {
        return redirected(error)
      }
    },
  }))
}
