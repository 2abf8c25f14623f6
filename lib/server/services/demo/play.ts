// Acts stories out, through the same services that people use.
import { setTimeout as sleep } from 'node:timers/promises'
import { limits } from '../../../limits'
import { runtime } from '../../runtime/current'
import { conflict } from '../errors'
import { withdrawRequest } from '../requests/close'
import { addComment } from '../requests/comments'
import { startRequest } from '../requests/start'
import { answerTask } from '../tasks/answer'
import type { People } from './people'
import type { Story } from './stories'
import { demoKeyOf } from './workflows'

const LOOK_AGAIN_MS = 100

export interface Company {
  tag: string
  people: People
}

export function begin({ tag, people }: Company, { example, by, input }: Story): Promise<string> {
  return startRequest(people[by], demoKeyOf(example, tag), input)
}

/** They start one after another, and go on side by side. None is still being played when this ends, even by an error. */
export async function playAll(company: Company, stories: Story[], onPlayed: () => Promise<void>): Promise<void> {
  const failures: unknown[] = []
  const playing: Promise<unknown>[] = []
  const note = (error: unknown): void => void failures.push(error)
  for (const story of stories) {
    const id = await begin(company, story).catch(note)
    if (id) playing.push(playOut(company, story, id).then(onPlayed).catch(note))
    if (failures.length > 0) break
  }
  await Promise.all(playing)
  if (failures.length > 0) throw failures[0]
}

/** A story ends early if its request does, as when an admin cancels it meanwhile. */
async function playOut({ people }: Company, story: Story, requestId: string): Promise<void> {
  const requester = people[story.by]
  for (const move of story.moves) {
    const taskId = await waitForTask(requestId, 'by' in move ? people[move.by].id : undefined)
    if (!taskId) return
    if ('comment' in move) await addComment(requester, requestId, { text: move.comment })
    else if ('withdraw' in move) await withdrawRequest(requester, requestId, { reason: move.withdraw })
    else await answerTask(people[move.by], taskId, move.answer)
  }
  await waitForTask(requestId)
}

/** The id of an open task, of this person or of anybody. Undefined once the request is closed, blocked or gone. */
async function waitForTask(requestId: string, assigneeId?: string): Promise<string | undefined> {
  const tasks = { where: { assigneeId, status: 'open' }, select: { id: true }, take: 1 }
  const giveUpAt = Date.now() + limits.demoWaitMs
  while (Date.now() < giveUpAt) {
    const request = await runtime().db.request.findUnique({ where: { id: requestId }, select: { status: true, tasks } })
    if (request?.status !== 'running') return undefined
    if (request.tasks[0]) return request.tasks[0].id
    await sleep(LOOK_AGAIN_MS)
  }
  throw conflict('demo_stuck', 'A request of the demo company did not get on. Is the server too busy?')
}
