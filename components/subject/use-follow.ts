import { type RefObject, type UIEvent, useEffect, useRef, useState } from 'react'

const NEAR_END_PX = 8

type Follow = {
  isAway: boolean
  resume: () => void
  handlers: { onScroll: (event: UIEvent<HTMLElement>) => void; onClick: () => void }
}

/** Keeps a scroller at its end as it grows. Scrolling up or opening something in it lets go. */
export function useFollow(scroller: RefObject<HTMLElement | null>, follows = false): Follow {
  const [isAway, setAway] = useState(false)
  const lastTop = useRef(0)

  useEffect(() => {
    const element = scroller.current
    if (!follows || isAway || !element?.firstElementChild) return
    const observer = new ResizeObserver(() => {
      element.scrollTop = element.scrollHeight
    })
    observer.observe(element.firstElementChild, { box: 'border-box' })
    return () => observer.disconnect()
  }, [scroller, follows, isAway])

  function onScroll({ currentTarget }: UIEvent<HTMLElement>): void {
    const { scrollTop, scrollHeight, clientHeight } = currentTarget
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) setAway(false)
    else if (scrollTop < lastTop.current) setAway(true)
    lastTop.current = scrollTop
  }

  function onClick(): void {
    const { scrollHeight = 0, clientHeight = 0 } = scroller.current ?? {}
    if (scrollHeight > clientHeight) setAway(true)
  }

  return { isAway, resume: () => setAway(false), handlers: { onScroll, onClick } }
}
