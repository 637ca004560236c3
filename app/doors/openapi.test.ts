import { expect, test } from 'vitest'
import { ENDPOINTS } from '@/app/api/v1/table'
import { openApiDocument } from './openapi'

const { paths } = JSON.parse(JSON.stringify(openApiDocument(ENDPOINTS)))
const operations = Object.entries(paths).flatMap(([path, methods]) =>
  Object.values(methods).map((operation) => ({ path, ...operation })),
)

test('each call is described once', () => {
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(ENDPOINTS.length)
})

test("each name in a path is a field of its call's input", () => {
  for (const { path, parameters } of operations) {
    const described = parameters
      .filter((field) => field.in === 'path')
      .map(({ name }) => `{${name}}`)
    expect(described.sort(), path).toEqual((path.match(/\{\w+\}/g) ?? []).sort())
  }
})

test('a body is described as its schema reads it', () => {
  const { schema } = paths['/projects'].post.requestBody.content['application/json']
  expect(schema.required).toEqual(['slug', 'name', 'repository'])
  expect(schema.properties.checks.items.required).toEqual(['name', 'command'])
})
