import type { ReactNode } from 'react'
import { ENDPOINTS } from '@/app/api/v1/table'
import { topicOf } from '@/app/doors/openapi'
import { API_ROOT } from '@/app/doors/rest'
import { titled } from '@/app/doors/title'
import { Panel } from '@/components/ui/panel'
import { translations } from '@/messages/server'
import { Call } from './call'

export const generateMetadata = titled('settings', (t) => t('api.title'))

export default async function ReferencePage(): Promise<ReactNode> {
  const t = await translations('settings')
  const topics = [...new Set(ENDPOINTS.map(topicOf))]
  return (
    <main className="mx-auto flex max-w-4xl flex-col gap-4 px-3 py-6 sm:px-5">
      <h1 className="font-bold text-xl">{t('api.title')}</h1>
      <p>
        {t.rich('api.about', {
          root: API_ROOT,
          error: '{error: {code, message}}',
          list: '{items, next}',
          code: (text) => <code>{text}</code>,
          tokens: (text) => (
            <a className="link" href="/account/tokens">
              {text}
            </a>
          ),
          document: (text) => (
            <a className="link" href={`${API_ROOT}/openapi.json`}>
              {text}
            </a>
          ),
        })}
      </p>
      {topics.map((topic) => (
        <Panel key={topic} id={topic} title={topic} flush>
          {ENDPOINTS.filter((endpoint) => topicOf(endpoint) === topic).map((endpoint) => (
            <Call key={`${endpoint.method} ${endpoint.path}`} endpoint={endpoint} />
          ))}
        </Panel>
      ))}
    </main>
  )
}
