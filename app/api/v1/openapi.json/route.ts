import { ENDPOINTS } from '@/app/api/v1/table'
import { openApiDocument } from '@/app/doors/openapi'

export function GET(): Response {
  return Response.json(openApiDocument(ENDPOINTS))
}
