import type { Endpoint } from '@/app/doors/endpoint'

export const decisionEndpoints: Endpoint[] = []
