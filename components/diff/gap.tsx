import { UnfoldVertical } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Button } from '@/components/ui/button'
import type { Gap } from './context'

const STEP = 20

type Props = { gap: Gap; length: number; onReveal: (gaps: Gap[]) => void }

export function GapRow({ gap, length, onReveal }: Props): ReactNode {
  const t = useTranslations('diff.gap')
  const { from, to } = gap
  const count = to - from + 1
  // More is shown at the ends that touch a change.
  const ends = [
    ...(from > 1 ? [{ from, to: from + STEP - 1 }] : []),
    ...(to < length ? [{ from: to - STEP + 1, to }] : []),
  ]
  return (
    <div className="flex gap-1 bg-page px-2">
      {count > 2 * STEP && (
        <Button variant="ghost" small onClick={() => onReveal(ends)}>
          {t('more')}
        </Button>
      )}
      <Button variant="ghost" small onClick={() => onReveal([gap])}>
        <UnfoldVertical size={12} /> {t('all', { count })}
      </Button>
    </div>
  )
}
