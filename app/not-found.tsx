import type { ReactNode } from 'react'
import { NotFound } from '@/components/shell/not-found'

export default function NotFoundPage(): ReactNode {
  return (
    <main className="pt-[10vh]">
      <p className="-mb-6 text-center font-bold text-xl">Countersign</p>
      <NotFound />
    </main>
  )
}
