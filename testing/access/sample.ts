import { z } from 'zod'
import type { Input } from './entry'

type Shape = z.core.JSONSchema._JSONSchema

/** The least input that fits a schema. A field takes its value from `known`, if that has its name. */
export function sampleOf(schema: z.ZodType, known: Input): Input {
  const shape = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
  return z.looseObject({}).parse(fitting(shape, known))
}

function fitting(shape: Shape, known: Input): unknown {
  if (typeof shape === 'boolean') return {}
  const [choice] = shape.anyOf ?? shape.oneOf ?? []
  if (choice) return fitting(choice, known)
  if (shape.enum || 'const' in shape) return shape.enum?.[0] ?? shape.const
  switch (shape.type) {
    case 'string':
      return 'a'.repeat(Math.max(shape.minLength ?? 0, 2))
    case 'integer':
    case 'number':
      return Math.max(shape.minimum ?? 0, 1)
    case 'boolean':
      return false
    case 'array': {
      const item = fitting([shape.items ?? true].flat()[0] ?? true, known)
      return Array(shape.minItems ?? 0).fill(item)
    }
    default: {
      const { properties = {}, required = [] } = shape
      const field = (name: string) =>
        name in known ? known[name] : fitting(properties[name] ?? true, known)
      return Object.fromEntries(required.map((name) => [name, field(name)]))
    }
  }
}
