import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { Markdown } from './markdown'

const render = (source: string) => renderToStaticMarkup(createElement(Markdown, null, source))

test('HTML shows as the text that it is', () => {
  expect(render('a <script>b()</script>')).toContain('a &lt;script&gt;b()&lt;/script&gt;')
})

test('an image is a link, and nothing is loaded', () => {
  const html = render('![a chart](https://example.com/chart.png)')
  expect(html).toMatch(/<a href="https:\/\/example.com\/chart.png"[^>]*>a chart<\/a>/)
  expect(html).not.toMatch(/<img|<link/)
})

test('a link that would run a script is only its words', () => {
  expect(render('[press](javascript:b())')).toContain('<p>press</p>')
})
