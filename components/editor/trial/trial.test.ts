import { beforeEach, expect, test, vi } from 'vitest'
import { requester } from '@/lib/engine/testing/simulation'
import { CallError, UNREACHABLE } from '@/lib/queries/client'
import { runErrand } from '@/lib/queries/trials'
import { emptyCatalog } from '@/lib/workflow/catalog'
import { configure } from '@/lib/workflow/edits'
import { renameNode } from '@/lib/workflow/renames'
import { action, draw, forEach, inside } from '@/lib/workflow/testing/draw'
import { EditorSession } from '../state/session'
import { Trial } from './trial'

vi.mock('@/lib/queries/trials', () => ({ runErrand: vi.fn(), fetchPlan: vi.fn() }))
vi.mock('@/lib/queries/workflow-editor', () => ({ sendDraft: async (_, revision) => ({ revision: revision + 1 }) }))

const REPLY = { ok: true, value: { status: 200, headers: {}, body: {} } }
const PAY = 2
const sent = () => runErrand.mock.calls.map(([{ url }]) => url.split('/').at(-1))
let trial

beforeEach(() => {
  runErrand.mockReset().mockResolvedValue(REPLY)
  const pay = { ...action({ method: 'POST', url: 'https://pay.example/{{ item }}' }), name: 'Pay' }
  const draft = draw({ each: forEach('input.list'), ...inside('each', { pay }) }, ['start -> each:body -> pay'])
  trial = new Trial(new EditorSession({ draft, key: draft.key, revision: 1 }, emptyCatalog), requester)
})

const send = (run, place, forAllVisits = false) => trial.send(run, run.needs[place], forAllVisits)

test('"every iteration" covers the run that it was pressed in, and no other', async () => {
  await trial.runStep({ node: 'pay', data: { input: {}, vars: {}, steps: {}, item: 'other', index: 0 } })
  await trial.runStep({ node: 'each', data: { input: { list: ['a', 'b'] }, vars: {}, steps: {} } })
  await send(trial.state.solos.get('each').run, 0, true)
  expect(sent()).toEqual(['a', 'b'])
  expect(trial.state.solos.get('pay').run.needs).toMatchObject([{ hasChanged: false }])
})

test('"every iteration" does not repeat a call that was made before an edit', async () => {
  await trial.start({ list: ['a', 'b', 'c'] }, requester)
  await send(trial.state.run, 0)
  trial.session.edit((file) => configure(file, PAY, ['headers', 'Extra'], 'yes'))
  await trial.rerun()
  await send(trial.state.run, 2, true)
  expect(sent()).toEqual(['a', 'b', 'c'])
})

test('a call that is under way is not offered again, even if its node is renamed meanwhile', async () => {
  await trial.start({ list: ['a'] }, requester)
  let answer
  runErrand.mockReturnValue(
    new Promise((resolve) => {
      answer = resolve
    }),
  )
  const sending = send(trial.state.run, 0)
  await vi.waitFor(() => expect(sent()).toEqual(['a']))
  trial.session.edit((file) => renameNode(file, PAY, 'charge').file)
  const rerun = trial.rerun()
  answer(REPLY)
  await Promise.all([sending, rerun])
  expect([trial.state.run.status, sent()]).toEqual(['completed', ['a']])
})

test('a call whose reply was lost is shown as one that may have gone through', async () => {
  await trial.start({ list: ['a'] }, requester)
  runErrand.mockRejectedValue(new CallError(UNREACHABLE))
  await send(trial.state.run, 0)
  await trial.rerun()
  expect(trial.state.run).toMatchObject({ needs: [], steps: [{}, {}, { error: { code: 'outcome_unknown' } }] })
})
