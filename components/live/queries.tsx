'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { Refused } from './get'

export function Queries({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(
    () =>
      new QueryClient({
        defaultOptions: {
          queries: {
            // The live stream says when something has changed.
            refetchOnWindowFocus: false,
            // A browser that counts as offline may still reach a board on its own machine.
            networkMode: 'always',
            retry: (failures, error) => failures < 2 && !(error instanceof Refused),
          },
        },
      }),
  )
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>
}
