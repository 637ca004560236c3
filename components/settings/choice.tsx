import type { ComponentProps, ReactNode } from 'react'
import { Select } from '@/components/ui/field'

type Props<Value> = ComponentProps<'select'> & {
  options: readonly Value[]
  labelOf: (value: Value) => string
  onChoose?: (value: Value) => void
}

/** A select among fixed values, which keep their type. */
export function Choice<Value extends string | number>(props: Props<Value>): ReactNode {
  const { options, labelOf, onChoose, ...select } = props
  function choose(index: number): void {
    if (options[index] !== undefined) onChoose?.(options[index])
  }
  return (
    <Select {...select} onChange={({ target }) => choose(target.selectedIndex)}>
      {options.map((value) => (
        <option key={value} value={value}>
          {labelOf(value)}
        </option>
      ))}
    </Select>
  )
}
