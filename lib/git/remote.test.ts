import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { fetchTip, openClone } from '@/lib/git/clone'
import { commitTree, treeOf } from '@/lib/git/commit'
import { moveBranch } from '@/lib/git/push'
import { inspectRepository } from '@/lib/git/remote'
import { dataPath } from '@/lib/instance/paths'
import { createRepository } from '@/testing/repository'

const secret = ['quiet', 'harbour', 'lantern'].join('-')
const inspect = (repository, credential?) => inspectRepository({ id: 'p', repository, credential })

function commandLines() {
  return readdirSync('/proc').map((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8')
    } catch {
      return ''
    }
  })
}

/** Serves a repository by `git http-backend`, to callers who know the secret. */
async function serve(repository) {
  const state = { losesAnswers: false, secretWasListed: false }
  const server = createServer(async (request, response) => {
    state.secretWasListed ||= commandLines().some((line) => line.includes(secret))
    if (!atob(request.headers.authorization?.slice(6) ?? '').endsWith(`:${secret}`)) {
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end()
    }
    const { pathname, search } = new URL(request.url, 'http://host')
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: repository.path,
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: 'board',
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
    }
    const backend = spawn('git', ['http-backend'], { env })
    request.pipe(backend.stdin).on('error', () => {})
    const answer = await buffer(backend.stdout)
    if (state.losesAnswers && pathname === '/git-receive-pack') return response.destroy()
    const end = answer.indexOf('\r\n\r\n')
    const type = answer.toString('latin1', 0, end).match(/Content-Type: (.*)/)[1]
    response.writeHead(200, { 'content-type': type }).end(answer.subarray(end + 4))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  return { state, server, url: `http://127.0.0.1:${server.address().port}/` }
}

test('finds the default branch, also when HEAD names one that was never made', async () => {
  const repository = createRepository({ a: '' }, { bare: true })
  repository.git('branch', 'trunk')
  repository.git('symbolic-ref', 'HEAD', 'refs/heads/trunk')
  expect(await inspect(`file://${repository.path}`)).toEqual({ branch: 'trunk' })
  repository.git('symbolic-ref', 'HEAD', 'refs/heads/master')
  expect(await inspect(repository.path)).toEqual({ branch: 'main' })
})

test('names the cause when a repository is empty, is none, or is out of reach', async () => {
  const repository = createRepository({ a: '' })
  repository.git('update-ref', '-d', 'refs/heads/main')
  await expect(inspect(repository.path)).rejects.toThrow('no commit')
  await expect(inspect(dataPath())).rejects.toThrow('is not a git repository')
  const { server, url } = await serve(repository)
  await once(server.close(), 'close')
  await expect(inspect(url)).rejects.toThrow("can't be reached")
})

test.each(['ext::true', '--upload-pack=true', '-oProxyCommand=true:x', 'fd::3', 'some/folder'])(
  'takes %s for no address',
  (address) => expect(inspect(address)).rejects.toThrow('as a full path'),
)

test('a token opens a private remote, and is on no command line and in no error', async () => {
  const { url, state } = await serve(createRepository({ a: '' }, { bare: true }))
  await expect(inspect(url)).rejects.toThrow('Give the project a token')
  expect(await inspect(url, { kind: 'token', secret })).toEqual({ branch: 'main' })
  expect(await inspect(url.replace('//', `//me:${secret}@`))).toEqual({ branch: 'main' })
  const refusal = await inspect(url.replace('//', `//me:${secret}x@`)).catch((error) => error)
  expect(refusal.code).toBe('forbidden')
  expect(JSON.stringify(refusal) + refusal.message).not.toContain(secret)
  expect(state.secretWasListed).toBe(false)
})

test('a push whose answer is lost is unclear, and asking again finds that it moved', async () => {
  const repository = createRepository({ a: '' }, { bare: true })
  const { url, state } = await serve(repository)
  const clone = await openClone({ id: 'p', repository: url, credential: { kind: 'token', secret } })
  const from = await fetchTip(clone, 'main')
  const to = await commitTree(clone, {
    tree: await treeOf(clone, from),
    parent: from,
    message: 'm',
  })
  state.losesAnswers = true
  const move = { branch: 'main', from, to }
  await expect(moveBranch(clone, move)).rejects.toMatchObject({ name: 'GitError' })
  expect(repository.head()).toBe(to)
  expect(await moveBranch(clone, move)).toBe('moved')
})
