import { type MessageFormatElement, parse, TYPE } from '@formatjs/icu-messageformat-parser'

/** The `{arguments}` and `<tags>` of a message. Throws unless it is ICU. */
export function slotsOf(message: string): string[] {
  const slots = elementsOf(parse(message)).flatMap((element) => {
    if (element.type === TYPE.literal || element.type === TYPE.pound) return []
    return element.type === TYPE.tag ? `<${element.value}>` : `{${element.value}}`
  })
  return [...new Set(slots)].sort()
}

/** What a message tells apart in any language: the options of a select, and exactly zero. */
export function casesOf(message: string): string[] {
  return elementsOf(parse(message)).flatMap((element) => {
    if (!('options' in element)) return []
    return Object.keys(element.options)
      .filter((option) => element.type === TYPE.select || option === '=0')
      .map((option) => `${element.value} ${option}`)
  })
}

function elementsOf(elements: MessageFormatElement[]): MessageFormatElement[] {
  return elements.flatMap((element) => [element, ...elementsOf(childrenOf(element))])
}

function childrenOf(element: MessageFormatElement): MessageFormatElement[] {
  if ('options' in element) return Object.values(element.options).flatMap(({ value }) => value)
  return 'children' in element ? element.children : []
}
