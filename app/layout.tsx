import type { Metadata } from 'next'
import { cookies } from 'next/headers'
import type { ReactNode } from 'react'
import { Queries } from '@/components/live/queries'
import { Words } from '@/components/ui/words'
import { currentLocale } from '@/messages/server'
import './globals.css'

export const metadata: Metadata = {
  title: { default: 'Countersign', template: '%s · Countersign' },
  icons: '/icon.svg',
}

export default async function RootLayout({
  children,
}: {
  children: ReactNode
}): Promise<ReactNode> {
  const theme = (await cookies()).get('theme')?.value
  return (
    <html lang={await currentLocale()} data-theme={theme}>
      <body>
        <Words of={['common', 'shell']}>
          <Queries>{children}</Queries>
        </Words>
      </body>
    </html>
  )
}
