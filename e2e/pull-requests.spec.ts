import { expect, test } from '@playwright/test'
import { type StandInForge, startForge } from '@/testing/forge/server'
import { startQueueInstance } from '@/testing/queue-instance'
import { enter, press, regionOf } from './page'

let board: Awaited<ReturnType<typeof startQueueInstance>>
let forge: StandInForge
test.beforeAll(async () => {
  board = await startQueueInstance()
})
test.afterAll(async () => {
  forge.close()
  await board.stop()
})

test('a card lands through a pull request, and issues are imported', async ({ page, request }) => {
  const { repository, prepare, sign } = await board.connect('shop')
  forge = await startForge('github', repository)
  await page.goto(`${board.url}/p/shop/settings`)
  await enter(page, board.account)

  const webhook = await test.step('an admin connects the forge and tests it', async () => {
    await page.getByLabel("The repository's page").fill(forge.address)
    await page.getByLabel('API token').fill(forge.token)
    await regionOf(page, 'GitHub or GitLab').getByRole('button', { name: 'Save' }).click()
    await press(page, 'Test the connection')
    await expect(page.getByText('It works.')).toBeVisible()
    const url = await page.getByLabel('Webhook address').inputValue()
    const secret = await page.getByLabel('Webhook secret').inputValue()
    expect((await request.post(url, { data: '{}' })).status()).toBe(403)
    return () => request.post(url, { data: '{}', headers: forge.webhookHeaders(secret, '{}') })
  })

  await test.step('the card follows its request, live', async () => {
    forge.ci = () => 'running'
    const [merge] = await prepare(['cart.txt'])
    await page.goto(`${board.url}/p/shop/T-1`)
    const panel = regionOf(page, 'Pull request')
    await expect(panel.getByText('Request 1 on')).toBeVisible()
    forge.push(forge.requests[0], { 'cart.txt': 'Mine\n' })
    await webhook()
    await expect(panel.getByText('Running')).toBeVisible()
    await expect(page.getByText("Its pull request can't be merged")).toBeVisible()
    await press(page, 'Discard it')
    await page.getByRole('dialog').getByRole('button', { name: 'Discard it' }).click()
    await expect(page.getByRole('dialog')).toBeHidden()
    forge.ci = () => 'passed'
    await sign(merge)
    await expect(panel.getByText('Merged', { exact: true })).toBeVisible()
    expect(repository.show('cart.txt')).toBe('The page cart.txt\n')
  })

  await test.step('a member imports the issues with a label', async () => {
    const issue = { number: 12, title: 'Gift cards', body: 'People ask for them.', comments: [] }
    forge.issues.push({ ...issue, labels: ['ready'] })
    await page.goto(`${board.url}/p/shop/settings/import`)
    await page.getByLabel('Label').fill('ready')
    await press(page, 'Preview the issues')
    await expect(page.getByText('Issue 12')).toBeVisible()
    await press(page, 'Import 1 draft')
    await expect(page.getByText('Added 1 draft')).toBeVisible()
  })
})
