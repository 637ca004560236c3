import { createHmac } from 'node:crypto'
import { type Answer, type Dialect, type Handler, inAMinute, refusal } from './dialect'
import { type Hosted, type Issue, MEMBERS, type Method, type Person, type Request } from './hosted'

const REPO = '/repos/team/shop'

export function github(hosted: Hosted, origin: string): Dialect {
  const address = `${origin}/team/shop`
  const { requests, issues } = hosted
  const user = ({ id, name }: Person) => ({ id, login: name })
  const onPull =
    (handle: (pull: Request, sent: Record<string, string>) => Answer): Handler =>
    ({ params, sent }) => {
      const pull = requests[Number(params.number) - 1]
      return pull && handle(hosted.refresh(pull), sent)
    }
  const onIssue =
    (handle: (issue: Issue, sent: Record<string, string>) => Answer): Handler =>
    ({ params, sent }) => {
      const issue = issues.find(({ number }) => number === Number(params.number))
      return issue && handle(issue, sent)
    }

  const shown = ({ number, state, head, branch, base, result, ...pull }: Request) => ({
    number,
    html_url: `${address}/pull/${number}`,
    updated_at: `${pull.remarks.length}`,
    state: state === 'open' ? 'open' : 'closed',
    merged: state === 'merged',
    draft: false,
    head: { ref: branch, sha: head },
    base: { ref: base },
    merge_commit_sha: result?.commit ?? 'f'.repeat(40),
    mergeable: true,
    mergeable_state: pull.needsApproval ? 'blocked' : 'clean',
    review_comments: pull.remarks.filter(({ file }) => file).length,
  })

  const routes: Dialect['routes'] = {
    [`GET ${REPO}`]: () => ({ body: { permissions: { push: true }, allow_rebase_merge: true } }),
    [`GET ${REPO}/branches/:branch`]: ({ params: { branch = '' } }) => {
      const sha = hosted.tipOf(decodeURIComponent(branch))
      return sha ? { body: { commit: { sha } } } : undefined
    },
    [`GET ${REPO}/pulls`]: ({ query: { head, state = 'open' } }) => ({
      body: requests
        .filter((pull) => `team:${pull.branch}` === head && ['all', pull.state].includes(state))
        .map(shown),
    }),
    [`POST ${REPO}/pulls`]: ({ sent: { head = '', base = '', title = '', body = '' } }) => {
      const exists = requests.some((pull) => pull.branch === head && pull.state === 'open')
      if (exists || !hosted.tipOf(head) || body.length > 65_536) {
        return refusal(422, 'Validation Failed')
      }
      return { status: 201, body: shown(hosted.open({ branch: head, base, title, body })) }
    },
    [`GET ${REPO}/pulls/:number`]: onPull((pull) => ({ body: shown(pull) })),
    [`PATCH ${REPO}/pulls/:number`]: onPull((pull, sent) => ({
      body: shown(Object.assign(pull, sent)),
    })),
    [`PUT ${REPO}/pulls/:number/merge`]: onPull((pull, sent) => {
      if (pull.state !== 'open' || pull.needsApproval) {
        return refusal(405, 'Pull Request is not mergeable')
      }
      if (sent.sha && sent.sha !== pull.head) return refusal(409, 'Head branch was modified.')
      const message = sent.commit_title && `${sent.commit_title}\n\n${sent.commit_message}`
      const sha = hosted.merge(pull, (sent.merge_method ?? 'merge') as Method, message)
      return { body: { sha, merged: true } }
    }),
    [`GET ${REPO}/pulls/:number/reviews`]: onPull(({ remarks }) => ({
      body: remarks.map(({ id, by, text, file }) => ({
        id,
        user: user(by),
        body: file ? '' : text,
        state: file ? 'COMMENTED' : 'CHANGES_REQUESTED',
      })),
    })),
    [`GET ${REPO}/pulls/:number/comments`]: onPull(({ remarks }) => ({
      body: remarks
        .filter(({ file }) => file)
        .map(({ id, by, text, file, replyTo }) => ({
          id,
          user: user(by),
          body: text,
          path: file,
          line: 1,
          pull_request_review_id: id,
          in_reply_to_id: replyTo,
        })),
    })),
    [`GET ${REPO}/commits/:ref/check-runs`]: ({ params: { ref = '' } }) => {
      const outcome = hosted.ci(ref)
      const conclusion = { running: null, passed: 'success', failed: 'failure' }[
        outcome ?? 'running'
      ]
      const runs = outcome ? [{ name: 'build', conclusion, html_url: `${address}/runs/1` }] : []
      return { body: { total_count: runs.length, check_runs: runs } }
    },
    [`GET ${REPO}/commits/:ref/statuses`]: ({ params: { ref = '' } }) => ({
      body: (hosted.ci(ref) ? ['success', 'pending'] : []).map((state) => ({
        state,
        context: 'licence',
        target_url: 'javascript:void 0',
      })),
    }),
    [`GET ${REPO}/collaborators/:name/permission`]: ({ params }) => {
      const member = MEMBERS.find(({ name }) => name === params.name)
      return member && { body: { permission: member.mayWrite ? 'write' : 'read' } }
    },
    [`GET ${REPO}/issues`]: ({ query: { labels = '', state = 'open' } }) => ({
      body: issues
        .filter((issue) => labels.split(',').every((label) => issue.labels.includes(label)))
        .filter(({ isClosed }) => state === 'all' || (state === 'closed') === Boolean(isClosed))
        .map(({ number, title, body, isOther }) => ({
          number,
          title,
          body,
          pull_request: isOther && {},
        })),
    }),
    [`GET ${REPO}/issues/:number/comments`]: onIssue(({ comments }) => ({
      body: comments.map((body) => ({ body })),
    })),
    [`POST ${REPO}/issues/:number/comments`]: onIssue(({ comments }, { body = '' }) => ({
      status: 201,
      body: { id: comments.push(body) },
    })),
  }

  return {
    address,
    routes,
    root: '/api/v3',
    pageSize: 30,
    tokenIn: ({ authorization }) => authorization?.match(/^(?:token|bearer) (.+)/i)?.[1],
    limited: () => ({
      ...refusal(403, 'API rate limit exceeded for user ID 1.'),
      headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inAMinute() },
    }),
    webhookHeaders: (secret, body) => ({
      'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    }),
  }
}
