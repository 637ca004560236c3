import { useVirtualizer } from '@tanstack/react-virtual'
import { clsx } from 'clsx'
import { type ReactNode, type Ref, useCallback, useImperativeHandle, useRef } from 'react'
import { useTranslations } from 'use-intl'
import { Button } from '@/components/ui/button'
import { useFollow } from './use-follow'

/** Up to here every row is drawn, so the browser's search and a screen reader find them all. */
const MOST_DRAWN_WHOLE = 600

export type ListHandle = { show(index: number): void }

type Props<Row> = {
  label: string
  rows: Row[]
  keyOf?: (row: Row) => string | number
  /** The usual height of a row. */
  height: number
  /** The class that limits the list's height. */
  limit: string
  /** While it is short, the list has no limit and scrolls with the page. */
  flows?: boolean
  /** Keeps the end in view until the person scrolls away. */
  follows?: boolean
  after?: ReactNode
  ref?: Ref<ListHandle>
  children: (row: Row) => ReactNode
}

export function LongList<Row>({ rows, keyOf, children, ref, ...props }: Props<Row>): ReactNode {
  const t = useTranslations('subject')
  const scroller = useRef<HTMLElement>(null)
  const { isAway, resume, handlers } = useFollow(scroller, props.follows)
  const isLong = rows.length > MOST_DRAWN_WHOLE
  const keyAt = useCallback(
    (index: number) => (rows[index] && keyOf?.(rows[index])) ?? index,
    [rows, keyOf],
  )
  const list = useVirtualizer({
    enabled: isLong,
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: keyAt,
    estimateSize: () => props.height,
    overscan: 20,
    useFlushSync: false,
  })
  useImperativeHandle(ref, () => ({
    show(index) {
      if (!isLong) return scroller.current?.firstElementChild?.children[index]?.scrollIntoView()
      scroller.current?.scrollIntoView({ block: 'nearest' })
      list.scrollToIndex(index, { align: 'start' })
    },
  }))

  const items = list.getVirtualItems()
  const first = items[0]?.index ?? 0
  const drawn = isLong ? rows.slice(first, first + items.length) : rows
  const padding = {
    paddingTop: items[0]?.start,
    paddingBottom: list.getTotalSize() - (items.at(-1)?.end ?? 0),
  }
  const scrolls = isLong || !props.flows
  return (
    <div className="relative">
      <section
        ref={scroller}
        aria-label={props.label}
        tabIndex={scrolls ? 0 : undefined}
        className={clsx(scrolls && ['overflow-y-auto [overflow-anchor:none]', props.limit])}
        {...handlers}
      >
        <div style={isLong ? padding : undefined}>
          {drawn.map((row, at) => (
            <div
              key={keyAt(first + at)}
              data-index={first + at}
              ref={isLong ? list.measureElement : undefined}
            >
              {children(row)}
            </div>
          ))}
          {props.after}
        </div>
      </section>
      {props.follows && isAway && (
        <Button small className="absolute right-3 bottom-2 font-sans shadow" onClick={resume}>
          {t('toEnd')}
        </Button>
      )}
    </div>
  )
}
