import { useSyncExternalStore } from 'react'

function onChange(notify: () => void): () => void {
  addEventListener('storage', notify)
  return () => removeEventListener('storage', notify)
}

/** A choice that is off at first, and that all tabs of this browser share. */
export function useSwitch(name: 'notify' | 'noSingleKeys'): [boolean, (on: boolean) => void] {
  const isOn = useSyncExternalStore(
    onChange,
    () => localStorage.getItem(name) === 'on',
    () => false,
  )
  function turn(on: boolean): void {
    localStorage.setItem(name, on ? 'on' : 'off')
    // The browser itself tells only the other tabs.
    dispatchEvent(new StorageEvent('storage'))
  }
  return [isOn, turn]
}
